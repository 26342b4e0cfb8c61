"""The array type, and arithmetic that several analyses share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
EPSILON = float(np.finfo(float).eps)


def share(part: ArrayLike, whole: ArrayLike) -> Array:
    """part / whole, and 0 where the whole is 0."""
    zeros = np.zeros(np.broadcast_shapes(np.shape(part), np.shape(whole)))
    return np.divide(part, whole, out=zeros, where=np.not_equal(whole, 0))


def row_squares(values: Array) -> Array:
    return np.einsum("ij,ij->i", values, values)


def column_squares(values: Array) -> Array:
    return (
        np.vecdot(values.T, values.T)
        if values.flags.f_contiguous
        else np.einsum("ij,ij->j", values, values)
    )
