from . import plots, studies, widgets
from .analysis.fit import PCAFit, pca
from .data.bundled import load

__all__ = ["PCAFit", "load", "pca", "plots", "studies", "widgets"]
