import tracemalloc

import numpy as np
import pandas as pd
import pytest

import lessons_lib as ll
from tests.support import assert_matches, reference

JUICE, AIR = ll.load("orange_juice"), ll.load("air_pollution")
SENSORY = JUICE.iloc[:, :7]
FITS = {
    ("orange_juice", "correlation"): lambda: ll.pca(
        JUICE, supplementary_columns=JUICE.columns[7:14]
    ),
    ("orange_juice", "covariance"): lambda: ll.pca(SENSORY, scale=False),
    ("orange_juice", "last_juice_supplementary"): lambda: ll.pca(
        SENSORY, supplementary_rows=["Pampryl fr."]
    ),
    ("air_pollution", "correlation"): lambda: ll.pca(AIR, supplementary_columns=["SO2"]),
}


@pytest.mark.parametrize(("study", "analysis"), FITS)
def test_every_factominer_table_with_its_signs(study, analysis):
    fit, expected = FITS[study, analysis](), dict(reference(study)[analysis])
    assert_matches(fit.eigenvalues, expected.pop("eigenvalues"))
    assert_matches(fit.eigenvectors, expected.pop("eigenvectors"))
    for part, tables in expected.items():
        for name, table in tables.items():
            ours = getattr(getattr(fit, part), name)
            assert_matches(ours, table)
            if isinstance(table, dict):
                assert [label.split(": ")[-1] for label in ours.index] == table["index"]
                assert list(ours.columns) == table["columns"]


@pytest.mark.parametrize(
    ("study", "analysis", "table", "scale"),
    [
        ("orange_juice", "prcomp_correlation", SENSORY, True),
        ("air_pollution", "prcomp_covariance", AIR.iloc[:, 1:], False),
    ],
)
def test_ddof_1_gives_prcomp(study, analysis, table, scale):
    fit, expected = ll.pca(table, scale=scale, ddof=1), reference(study)[analysis]
    k = len(fit.eigenvalues)
    vectors, scores = (
        np.array(expected[name]["data"])[:, :k] for name in ("eigenvectors", "scores")
    )
    signs = np.sign(vectors.sum(axis=0))
    assert_matches(fit.eigenvalues, expected["eigenvalues"][:k])
    assert_matches(fit.eigenvectors, vectors * signs)
    assert_matches(fit.rows.coordinates, scores * signs)


def test_many_more_columns_than_rows():
    genes, expected = ll.load("nci60"), reference("nci60")
    assert_matches(ll.pca(genes).eigenvalues, expected["eigenvalues"])
    rows = ll.pca(genes, n_components=5).rows
    for name, table in expected["rows"].items():
        assert_matches(getattr(rows, name), table)


def test_a_wide_fit_needs_no_more_than_three_times_the_table():
    genes = ll.load("nci60").iloc[:, 1:]
    tracemalloc.start()
    fit = ll.pca(genes, n_components=5)
    assert len(fit.columns.contributions) == 6830
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * genes.size * 8


def assert_printed(actual, text):
    """Each number agrees to the last digit that was printed."""
    printed = text.split()
    ours = [f"{v:.{len(p.split('.')[1])}f}" for v, p in zip(np.ravel(actual), printed, strict=True)]
    assert ours == printed


def side_by_side(points):
    tables = [points.coordinates, points.contributions, points.cos2]
    return pd.concat([table[pc] for pc in ("PC1", "PC2", "PC3") for table in tables], axis=1)


def test_published_juice_tables_to_their_last_digit():
    fit = FITS["orange_juice", "correlation"]()
    assert_printed(
        pd.concat([fit.eigenvalues, fit.explained, fit.explained.cumsum()], axis=1),
        """
        4.743692688 67.76703840 67.767038
        1.333289855 19.04699793 86.814036
        0.819841150 11.71201643 98.526053
        0.084023297 1.20033282 99.726386
        0.019153009 0.27361442 100.000000
        """,
    )
    assert_printed(
        fit.eigenvectors,
        """
        0.21100074 0.65340689 -0.517409852 0.028573070 0.030958154
        0.45241413 0.11618305 -0.064606287 0.266760192 0.295222955
        0.33132165 0.53403262 0.329025446 -0.332685134 -0.225026986
        -0.29836065 0.37144476 0.690990232 0.018942515 0.345597119
        -0.41905731 0.30166462 -0.023688451 0.706533003 -0.410644925
        -0.42917948 0.16282112 -0.315220908 -0.097425116 0.671196644
        0.43840960 -0.13742859 0.206064224 0.555251136 0.350251763
        """,
    )
    assert_printed(
        pd.concat([fit.rows.distance, side_by_side(fit.rows)], axis=1),
        """
        3.029 -2.984 31.288 0.970 -0.082 0.085 0.001 -0.333 2.254 0.012
        1.976 0.886 2.761 0.201 -1.715 36.771 0.753 -0.087 0.154 0.002
        2.595 1.937 13.182 0.557 0.040 0.020 0.000 1.710 59.450 0.434
        2.094 -1.896 12.631 0.820 -0.834 8.686 0.158 -0.154 0.481 0.005
        3.512 3.186 35.660 0.823 0.589 4.335 0.028 -1.345 36.774 0.147
        2.338 -1.129 4.479 0.233 2.002 50.102 0.733 0.209 0.887 0.008
        """,
    )
    assert_printed(
        side_by_side(fit.columns),
        """
        0.460 4.452 0.211 0.754 42.694 0.569 -0.468 26.771 0.219
        0.985 20.468 0.971 0.134 1.350 0.018 -0.058 0.417 0.003
        0.722 10.977 0.521 0.617 28.519 0.380 0.298 10.826 0.089
        -0.650 8.902 0.422 0.429 13.797 0.184 0.626 47.747 0.391
        -0.913 17.561 0.833 0.348 9.100 0.121 -0.021 0.056 0.000
        -0.935 18.420 0.874 0.188 2.651 0.035 -0.285 9.936 0.081
        0.955 19.220 0.912 -0.159 1.889 0.025 0.187 4.246 0.035
        """,
    )
    assert_printed(
        fit.supplementary_columns.coordinates,
        """
        -0.572454497 0.31123036 0.0263849025 -0.208332016 -0.72892600
        -0.561054870 0.31451133 -0.0084203081 -0.181973281 -0.74371694
        0.750440168 0.14492075 0.3246761207 -0.075192796 0.55205886
        0.300767457 0.67471255 0.4895557731 -0.389880490 -0.25026037
        0.879663611 -0.23629707 0.1935892274 0.245926101 0.26907097
        -0.739370266 -0.12160048 -0.1957416737 -0.278669842 -0.56795532
        -0.044575912 -0.31698263 -0.2545161911 -0.905066399 0.11666756
        """,
    )
    assert_printed(
        fit.supplementary_columns.cos2,
        """
        0.3277041510 0.096864337 0.000696163079 0.0434022288 0.531333120
        0.3147825674 0.098917374 0.000070901589 0.0331142749 0.553114882
        0.5631604458 0.021002025 0.105414583332 0.0056539566 0.304768989
        0.0904610632 0.455237031 0.239664854983 0.1520067964 0.062630255
        0.7738080690 0.055836307 0.037476788962 0.0604796473 0.072399188
        0.5466683910 0.014786677 0.038314802810 0.0776568810 0.322573248
        0.0019870119 0.100477991 0.064778491512 0.8191451868 0.013611319
        """,
    )
