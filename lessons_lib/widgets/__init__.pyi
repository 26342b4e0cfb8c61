from .covariation import correlation
from .pythagoras import all_residuals, one_triangle, three_lines
from .reading import cos2_angle, leaving_out, planes
from .rotations import decorrelating, proof_triangle, turning_axes
from .singular import rebuilding_picture, rebuilding_table, rotate_stretch_rotate
from .spectral import changing_units, matrix_action, turning_cloud
from .supplementary import active_or_supplementary, blending
from .trees import cutting, merging

__all__ = [
    "active_or_supplementary",
    "all_residuals",
    "blending",
    "changing_units",
    "correlation",
    "cos2_angle",
    "cutting",
    "decorrelating",
    "leaving_out",
    "matrix_action",
    "merging",
    "one_triangle",
    "planes",
    "proof_triangle",
    "rebuilding_picture",
    "rebuilding_table",
    "rotate_stretch_rotate",
    "three_lines",
    "turning_axes",
    "turning_cloud",
]
