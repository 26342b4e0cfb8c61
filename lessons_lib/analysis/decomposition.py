"""The axes of a centred table, by the quickest route that is accurate."""

import numpy as np

from lessons_lib.analysis.arrays import EPSILON, Array

# A cross-product matrix gives each eigenvalue to about EPSILON times the largest,
# so one that is this much smaller than the largest still has ten good digits.
_SMALLEST_SAFE_RATIO = 1e-5


def principal_axes(centred: Array, wanted: int | None, noise: Array) -> tuple[Array, Array]:
    """Singular values and signed right singular vectors, without those that are only `noise`."""
    n, p = centred.shape
    count = min(n - 1, p, wanted or p)
    singular, axes = _by_cross_product(centred, count) or _by_svd(centred, count)
    floor = np.maximum(
        singular[0] * EPSILON * 8 * np.sqrt(max(n, p)), np.sqrt(n) * (noise @ np.abs(axes))
    )
    real = singular > floor
    real[0] = True
    return singular[real], axes[:, real] * conventional_signs(axes[:, real])


def _by_cross_product(centred: Array, count: int) -> tuple[Array, Array] | None:
    wide = centred.shape[1] > centred.shape[0]
    tall = centred.T if wide else centred
    if tall.shape[1] >= 800 and count <= tall.shape[1] / 40:
        found = _by_lanczos(tall, count)
    else:
        found = accurate_eigenpairs(tall.T @ tall, count)
    if found is None or not wide:
        return found
    singular, vectors = found
    return singular, ((vectors / singular).T @ centred).T


def accurate_eigenpairs(
    products: Array, count: int, cancelled: float = 0
) -> tuple[Array, Array] | None:
    """Roots of the largest eigenvalues, and their vectors, unless rounding has spoilt them.

    cancelled: the size of what was subtracted to get `products`.
    """
    return _if_accurate(*np.linalg.eigh(products), count, cancelled)


def _if_accurate(
    ascending: Array, vectors: Array, count: int, cancelled: float = 0
) -> tuple[Array, Array] | None:
    squares = ascending[::-1][:count]
    if squares[-1] < _SMALLEST_SAFE_RATIO * (squares[0] + cancelled):
        return None
    return np.sqrt(squares), vectors[:, ::-1][:, :count].copy()


def _by_lanczos(tall: Array, count: int) -> tuple[Array, Array] | None:
    """A few eigenpairs of a large cross-product matrix. None if they cannot be trusted."""
    # All in scipy's BLAS: numpy has its own, whose idle threads would compete with it.
    from scipy.linalg import blas, lapack
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    by_column = tall.flags.f_contiguous
    matrix = blas.dsyrk(1, tall if by_column else tall.T, trans=by_column)
    operator = LinearOperator(matrix.shape, lambda x: blas.dsymv(1, matrix, x), dtype=float)
    try:
        squares, vectors = eigsh(operator, count, v0=np.random.RandomState(0).randn(len(matrix)))
    except ArpackError:
        return None
    # Lanczos can miss a copy of a repeated eigenvalue. None was missed if what is left of the
    # matrix lies below the smallest one found, which a Cholesky factorisation can tell.
    gap = blas.dsyrk(1, vectors * np.sqrt(squares.clip(0)), beta=-1, c=matrix, overwrite_c=True)
    gap[np.diag_indices_from(gap)] += squares[0] * (1 + 1e-9)
    missed = lapack.dpotrf(gap, overwrite_a=True, clean=False)[1]
    return None if missed else _if_accurate(squares, vectors, count)


def _by_svd(centred: Array, count: int) -> tuple[Array, Array]:
    # The triangle of a QR factorisation has the same axes, and spares us the tall matrix U.
    tall = centred.shape[0] > centred.shape[1]
    _, singular, axes = np.linalg.svd(
        np.linalg.qr(centred, mode="r") if tall else centred, full_matrices=False
    )
    return singular[:count], axes[:count].T


def conventional_signs(vectors: Array) -> Array:
    """±1 for each column, to make its sum positive or, failing that, its last clear entry."""
    clear = 1e-9 * np.abs(vectors).sum(axis=0)
    sums = vectors.sum(axis=0)
    signs = np.sign(sums)
    for k in np.flatnonzero(np.abs(sums) <= clear):
        signs[k] = np.sign(vectors[np.abs(vectors[:, k]) > clear[k], k][-1])
    return signs


def signs_following(vectors: Array, previous: Array) -> Array:
    """±1 for each column, to point it the same way as that column of `previous`."""
    shared = min(vectors.shape[1], previous.shape[1])
    signs = np.ones(vectors.shape[1])
    signs[:shared][(vectors[:, :shared] * previous[:, :shared]).sum(axis=0) < 0] = -1
    return signs


def variances_only(centred: Array) -> Array:
    """All min(n − 1, p) eigenvalues (divisor n), where the smallest need not be accurate."""
    n, p = centred.shape
    squares = np.linalg.eigvalsh(centred @ centred.T if p > n else centred.T @ centred)
    return squares[::-1][: n - 1].clip(min=0) / n
