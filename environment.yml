name: pca-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.4
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.2
  - openpyxl>=3.1
  - pandas>=3.0
  - pillow>=11
  - psutil>=6
  - pyreadstat>=1.3
  - python-calamine>=0.4
  - scikit-learn>=1.6
  - scipy>=1.15
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - clevercsv>=0.8
      - -e .
