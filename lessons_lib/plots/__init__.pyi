from .bars import contributions, scree
from .diagrams import projection, residuals, rotation_proof, turned_axes, variance_shares
from .figures import panels
from .lines import curves
from .maps import biplot, circle, scores
from .tables import heatmap, pairs, scatter
from .trees import dendrogram

__all__ = [
    "biplot",
    "circle",
    "contributions",
    "curves",
    "dendrogram",
    "heatmap",
    "pairs",
    "panels",
    "projection",
    "residuals",
    "rotation_proof",
    "scatter",
    "scores",
    "scree",
    "turned_axes",
    "variance_shares",
]
