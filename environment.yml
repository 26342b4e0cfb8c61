name: pca-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.2
  - pandas>=3.0
  - pillow>=11
  - scikit-learn>=1.6
  - scipy>=1.15
  - pip
  - pip:
      - -e .
