from . import plots, studies, widgets
from .analysis.clustering import Tree, cluster
from .analysis.fit import PCAFit, pca
from .data.bundled import load
from .data.files.reading import read_table
from .exercises.practicals.sitting import practical
from .teaching.assignments.student import assignment

__all__ = [
    "PCAFit",
    "Tree",
    "assignment",
    "cluster",
    "load",
    "pca",
    "plots",
    "practical",
    "read_table",
    "studies",
    "widgets",
]
