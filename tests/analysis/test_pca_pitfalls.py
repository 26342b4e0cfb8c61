import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lessons_lib as ll
from tests.support import small_table

T = small_table()
ROOT_HALF = np.sqrt(0.5)


@pytest.mark.parametrize("ddof", [0, 1])
def test_hand_calculation(ddof):
    fit = ll.pca(T, ddof=ddof)
    assert_allclose(fit.eigenvalues, [1.8, 0.2])
    assert_allclose(fit.eigenvectors["PC1"], ROOT_HALF)
    assert_allclose(fit.columns.correlations["PC1"], np.sqrt(0.9))
    assert_allclose(fit.rows.contributions["PC1"], [25, 25, 2.78, 2.78, 44.44], atol=0.005)


@pytest.mark.parametrize("seed", range(12))
def test_signs_survive_shuffling_when_entries_sum_to_zero(seed):
    assert_allclose(
        ll.pca(T.sample(frac=1, random_state=seed)).eigenvectors["PC2"], [-ROOT_HALF, ROOT_HALF]
    )


@pytest.mark.parametrize("offset", [1e8, 1e13])
def test_far_from_zero(offset):
    assert_allclose(ll.pca(pd.concat([T] * 4) + offset, scale=False).explained, [90, 10])


@pytest.mark.parametrize("factor", [1e-20, 1e100])
def test_small_is_not_constant(factor):
    assert_allclose(ll.pca(T * factor).eigenvalues, [1.8, 0.2])


def test_constant_column_cannot_be_scaled_but_can_be_centred():
    table = pd.DataFrame({"dose": np.arange(1000.0), "batch": 14.62})
    with pytest.raises(ValueError, match="same value in every row: 'batch'"):
        ll.pca(table)
    fit = ll.pca(table, scale=False)
    assert_allclose(fit.columns.correlations, [[1], [0]])


@pytest.mark.parametrize("offset", [0, 1e9])
def test_components_without_variance_are_not_reported(offset):
    assert len(ll.pca(np.array([[1, 2, 4], [3, 1, 7], [2, 8, 5.5]]) + offset).eigenvalues) == 2
    dependent = T.assign(total=0.1 * T.x + 0.7 * T.y) + offset
    assert len(ll.pca(dependent).eigenvalues) == 2


@pytest.mark.parametrize("shape", [(60, 6), (6, 60)])
def test_ill_conditioned_tables_agree_with_a_full_svd(shape):
    values = np.random.RandomState(0).standard_normal(shape)
    values[:, 0] *= 1e8
    values[:, 2] = values[:, 1] + 1e-4 * values[:, 2]
    expected = np.linalg.svd(values - values.mean(axis=0), compute_uv=False) ** 2 / shape[0]
    fit = ll.pca(values, scale=False)
    assert_allclose(fit.eigenvalues, expected[: min(shape[0] - 1, shape[1])], rtol=1e-6)


@pytest.mark.parametrize("repeated", [False, True])
def test_a_few_components_of_a_large_table_agree_with_a_full_svd(repeated):
    values = np.random.RandomState(0).standard_normal((810, 805))
    if repeated:
        values = np.kron(np.eye(5), values[:162, :161] - values[:162, :161].mean(axis=0))
    expected = np.linalg.svd(values - values.mean(axis=0), compute_uv=False)[:6] ** 2 / 810
    fit = ll.pca(values, scale=False, n_components=6)
    assert_allclose(fit.eigenvalues, expected, rtol=1e-10)
    assert_allclose(fit.rows.coordinates.cov(ddof=0), np.diag(expected), atol=1e-9)


def test_supplementary_copy():
    fit = ll.pca(T.assign(copy=T.x), supplementary_columns="copy")
    assert_allclose(fit.supplementary_columns.coordinates.loc["copy", "PC1"], np.sqrt(0.9))
    assert_allclose(fit.eigenvalues, [1.8, 0.2])


def test_unscaled_supplementary_copy_sits_on_its_original():
    fit = ll.pca(T.assign(copy=T.x), scale=False, ddof=1, supplementary_columns=["copy"])
    assert_allclose(fit.supplementary_columns.coordinates.loc["copy"], [1.5, -0.5])


def test_gaps_in_supplementary_columns_drop_no_row():
    table = T.assign(extra=[1, 2, np.nan, 4, 5], group=["a", "a", None, "b", "b"])
    fit = ll.pca(table, supplementary_columns=["extra"])
    assert len(fit.rows) == 5
    # x + y is 3, 3, 7, 10 in the four rows with a value.
    expected = np.corrcoef([1, 2, 4, 5], [3, 3, 7, 10])[0, 1]
    assert_allclose(fit.supplementary_columns.correlations.loc["extra", "PC1"], expected)
    assert_allclose(fit.categories.coordinates["PC1"], [-1.5, 1.25])
    assert list(fit.categories.coordinates.index) == ["group: a", "group: b"]


@pytest.mark.parametrize(
    "row", [[3, 3], np.array([[3, 3]]), {"y": 3, "x": 3}, pd.Series({"y": 3, "x": 3})]
)
def test_transform_of_the_mean(row):
    assert_allclose(ll.pca(T).transform(row), [[0, 0]])


def test_transform_matches_columns_by_name():
    fit = ll.pca(T)
    assert_allclose(fit.transform(T[["y", "x"]].assign(other=1)).iloc[0], [-1.5, 0.5])
    with pytest.raises(ValueError, match="lack these active columns: 'y'"):
        fit.transform(T[["x"]])


@pytest.mark.parametrize("unit", [1, 0.1, 1 / 3])
def test_row_at_the_mean(unit):
    fit = ll.pca(pd.concat([T, T.mean().to_frame().T]) * unit)
    assert_allclose(fit.rows.cos2.iloc[-1], 0)
    assert fit.rows.distance.iloc[-1] == 0


def test_missing_cell_is_refused_by_name_with_the_options():
    table = pd.concat([T, pd.DataFrame({"x": [9.0], "y": [np.nan]}, index=["new"])])
    with pytest.raises(ValueError, match=r"row 'new' of column 'y'.*missing=\"drop\""):
        ll.pca(table)
    fit = ll.pca(table, missing="drop")
    assert_allclose(fit.eigenvalues, [1.8, 0.2])
    assert "1 row dropped for missing values: 'new'" in repr(fit)


def test_repeated_row_labels():
    fit = ll.pca(T.set_axis(list("AABCD")))
    assert list(fit.rows.coordinates.index) == list("AABCD")
    assert repr(fit.summary()).count("\nA ") == 2


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (T.head(1), {}, "at least two rows"),
        (T.head(0), {}, "at least two rows"),
        (pd.DataFrame({"a": ["u", "v"]}), {}, "numeric column"),
        (T.replace(4.0, np.inf), {}, "Infinite values in row 2 of column 'y'"),
        (T, {"supplementary_columns": ["xx"]}, "'xx' is not in the table. Did you mean 'x'"),
        (T, {"supplementary_rows": [9]}, "supplementary_rows: 9"),
        (T.assign(z=[1.5, "<0.1", 2, "n.d.", 3]), {}, "'<0.1' in row 1, 'n.d.' in row 3"),
        (T.assign(z=["1,5", "2,5", "3,1", "4,0", "2,2"]), {}, "Column 'z' holds numbers"),
        (T.assign(z=list("12345")), {}, "stored as text"),
        (T.set_axis(["x", "x"], axis=1), {}, "repeated: 'x'"),
        (T * 1e200, {}, "other units"),
        (T * 1e-200, {}, "other units"),
        (T, {"n_components": 0}, "n_components"),
        (T, {"n_components": 0.9}, "n_components"),
        (T, {"ddof": 2}, "ddof"),
        (T, {"scale": "no"}, "scale"),
        (T, {"missing": "mean"}, "missing"),
        ("table.csv", {}, "Expected a table"),
    ],
)
def test_mistakes_are_named(table, options, message):
    with pytest.raises(ValueError, match=message):
        ll.pca(table, **options)


def test_shares_are_of_the_whole_when_fewer_components_are_kept():
    fit = ll.pca(T, n_components=1)
    assert_allclose(fit.explained, [90])
    assert_allclose(fit.rows.cos2["PC1"], [0.9, 0.9, 0.5, 0.5, 1])


def test_nullable_and_boolean_columns():
    fit = ll.pca(T.astype("Int64").assign(flag=T.x > 2))
    assert_allclose(fit.eigenvalues, [1.8, 0.2])
    assert "supplementary categories: 'flag'" in repr(fit)


def test_input_and_fit_are_independent():
    table = small_table()
    fit = ll.pca(table)
    assert table.equals(T)
    table.iloc[0, 0] = 100
    assert_allclose(fit.reconstruct(2), T)


def test_labels_stay_text_in_the_summary():
    page = (
        ll.pca(T.set_axis(["<b>x", "y"], axis=1).assign(**{"<i>": list("aabbb")}))
        .summary()
        ._repr_html_()
    )
    assert "<b>x" not in page
    assert "<i>" not in page
    assert "&lt;b&gt;x" in page
