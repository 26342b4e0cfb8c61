import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lessons_lib as ll


@st.composite
def tables(draw):
    n, p = draw(st.integers(3, 15)), draw(st.integers(1, 12))
    random = np.random.RandomState(draw(st.integers(0, 10_000)))
    return random.standard_normal((n, p)) * random.uniform(0.2, 9, p) + random.uniform(-50, 50, p)


@given(tables(), st.booleans(), st.integers(0, 1))
def test_axes_are_orthonormal_and_scores_uncorrelated(table, scale, ddof):
    fit = ll.pca(table, scale=scale, ddof=ddof)
    axes, scores = fit.eigenvectors.to_numpy(), fit.rows.coordinates.to_numpy()
    assert_allclose(axes.T @ axes, np.eye(axes.shape[1]), atol=1e-9)
    assert_allclose(scores.T @ scores / (len(table) - ddof), np.diag(fit.eigenvalues), atol=1e-8)
    assert fit.eigenvalues.is_monotonic_decreasing


@given(tables(), st.integers(0, 1))
def test_eigenvalues_add_up_to_the_trace(table, ddof):
    assert_allclose(ll.pca(table, ddof=ddof).eigenvalues.sum(), table.shape[1])
    unscaled = ll.pca(table, scale=False, ddof=ddof)
    assert_allclose(unscaled.eigenvalues.sum(), table.var(axis=0, ddof=ddof).sum())


@given(tables())
def test_reconstruction_loses_the_dropped_eigenvalues(table):
    fit = ll.pca(table, scale=False)
    for k in range(len(fit.eigenvalues) + 1):
        error = ((table - fit.reconstruct(k).to_numpy()) ** 2).sum() / len(table)
        assert_allclose(error, fit.eigenvalues.iloc[k:].sum(), atol=1e-8)
    assert_allclose(ll.pca(table).reconstruct(len(fit.eigenvalues)), table, atol=1e-8)


@given(tables(), st.booleans())
def test_row_order_and_shifts_do_not_matter(table, scale):
    fit, other = ll.pca(table, scale=scale), ll.pca(table[::-1] + 1000, scale=scale)
    assert_allclose(other.rows.coordinates[::-1], fit.rows.coordinates, atol=1e-7)


@given(tables())
def test_units_do_not_matter_when_scaled(table):
    other = ll.pca(table * np.logspace(-6, 6, table.shape[1]))
    assert_allclose(other.rows.coordinates, ll.pca(table).rows.coordinates, atol=1e-7)
