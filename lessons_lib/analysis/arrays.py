"""The array type, and arithmetic that several analyses share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
EPSILON = float(np.finfo(float).eps)


def share(part: ArrayLike, whole: ArrayLike) -> Array:
    """part / whole, and 0 where the whole is 0."""
    part, whole = np.broadcast_arrays(np.asarray(part, float), np.asarray(whole, float))
    return np.divide(part, whole, out=np.zeros_like(part), where=whole != 0)


def row_squares(values: Array) -> Array:
    return np.einsum("ij,ij->i", values, values)


def column_squares(values: Array) -> Array:
    return np.einsum("ij,ij->j", values, values)
