"""Expected values are from FactoMineR's dimdesc and catdes."""

import pytest
from numpy.testing import assert_allclose

import lessons_lib as ll

PENGUINS = ll.load("penguins").drop(columns=["island", "sex", "year"])


def test_juices():
    juice = ll.load("orange_juice")
    described = ll.describe_component(ll.pca(juice, supplementary_columns=juice.columns[7:14]))
    expected = {
        "Odour typicality": 0.0003199749,
        "Sweetness": 0.0030108392,
        "Bitterness": 0.0062467271,
        "Acidity": 0.0110973482,
        "pH": 0.0208499833,
        "Origin": 0.00941556,
        "Origin: Florida": 0.00941556,
        "Origin: Other": 0.00941556,
    }
    assert described["p"].to_dict() == pytest.approx(expected, rel=1e-6)


def test_three_levels():
    described = ll.describe_component(ll.pca(PENGUINS, missing="drop"), "PC3")
    assert_allclose(
        described.loc[["bill_length_mm", "species"], "value"], [-0.38938179, 0.41584031]
    )
    assert_allclose(
        described.loc[["species", "species: Adelie"], "p"],
        [2.6736438e-40, 2.0975468e-18],
        rtol=1e-6,
    )
    assert "species: Gentoo" not in described.index


def test_groups():
    described = ll.describe_groups(PENGUINS, PENGUINS.dropna()["species"]).loc["Chinstrap"]
    measured = described.filter(regex="_", axis=0)
    assert_allclose(measured["v_test"], [8.2886091, 5.9220966, -3.3359127, -5.3840126])
    assert_allclose(measured.iloc[0, 1:], [48.833824, 43.92193])
    assert described.loc["species: Chinstrap", "group mean"] == 1
