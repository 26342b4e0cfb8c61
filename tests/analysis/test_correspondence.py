import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lessons_lib as ll
from tests.support import assert_matches, reference

COUNTS = ll.load("eye_and_hair_colour")


def test_agrees_with_factominer_with_its_signs():
    ca, expected = ll.correspondence(COUNTS), reference("eye_and_hair_colour")
    assert_matches(ca.eigenvalues, expected["eigenvalues"])
    for side in ("rows", "columns"):
        for name, table in expected[side].items():
            assert_matches(getattr(getattr(ca, side), name), table)


def test_two_by_two_by_hand():
    # φ = (30·30 − 10·10) / 40² = 0.5
    ca = ll.correspondence([[30, 10], [10, 30]])
    assert_allclose(ca.eigenvalues, [0.25])
    assert_allclose(ca.rows.coordinates.abs(), 0.5)


def test_axes_without_inertia_are_not_reported():
    assert len(ll.correspondence(np.outer([3, 7, 11], [1, 2, 9])).eigenvalues) == 0
    ca = ll.correspondence([[1, 2, 7], [7, 2, 1], [8, 4, 8]])
    assert len(ca.eigenvalues) == 1
    assert_allclose(ca.rows.cos2["PC1"], [1, 1, 0])


@pytest.mark.parametrize(
    "plot", [ll.plots.scree, ll.plots.contributions, ll.plots.correspondence_map]
)
def test_plots(plot):
    assert "PC1" in plot(ll.correspondence(COUNTS)).get_label()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (COUNTS.replace(38, -38), "negative, as in row 'blue' of column 'red'"),
        (COUNTS.assign(green=0), "columns are empty.*'green'"),
        (pd.concat([COUNTS, 0 * COUNTS.head(1)]), "rows are empty"),
        (COUNTS.head(1), "two rows"),
        (COUNTS.reset_index(), "'eye'"),
        (COUNTS.replace(38, np.nan), "Missing"),
    ],
)
def test_mistakes_are_named(table, message):
    with pytest.raises(ValueError, match=message):
        ll.correspondence(table)
