"""Simulated plant studies. Any change to the tables needs a new version of the practical."""

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy

from lessons_lib.analysis.arrays import Array
from lessons_lib.studies.fairness import (
    analysed,
    components_are_clear,
    generator,
    lead,
    scaling_is_clear,
)

BIOMARKERS = ["bm1", "bm2", "bm3", "bm4"]


def as_specimens(values: Array, technician: Array) -> pd.DataFrame:
    specimens = pd.RangeIndex(1, len(values) + 1, name="specimen")
    return pd.DataFrame(values, specimens, BIOMARKERS).assign(technician=technician)


def plant_study(seed: int) -> pd.DataFrame:
    """Fifty simulated specimens with four biomarkers, and who measured each."""
    random = generator(seed)
    # What makes a study different is drawn once, so that the search below cannot bias it.
    culprit = random.randint(7)  # 5 and 6 mean nobody
    scale, components = bool(random.randint(2)), random.randint(1, 4)
    units = np.where(scale & (np.arange(4) == random.randint(4)), 10, 1)
    order = random.permutation(50)
    while True:
        values = (_draw(random, components) * units).round(1)
        if _is_clear(values, scale, components):
            break
    # The first ten rows are the low ones: one technician's whole share, or two of everyone's.
    staff = np.roll(list("ABCDE"), -culprit)
    technician = np.repeat(staff, 10) if culprit < 5 else np.tile(staff, 10)
    return as_specimens(values[order], technician[order])


def _draw(random: np.random.RandomState, components: int) -> Array:
    kinds = random.randint(2, 5)
    contrast, noise = [(14, 12), (34, 16), (55, 26)][components - 1]
    centres = random.uniform(40, 125, (kinds, 1)) + contrast * random.uniform(-1.3, 1.3, (kinds, 4))
    healthy = centres[np.arange(40) % kinds] + noise * random.standard_normal((40, 4))
    return np.vstack([random.uniform(0, 1, (10, 4)), 5 + np.abs(healthy - 5)])


def _is_clear(values: Array, scale: bool, components: int) -> bool:
    x = analysed(values, scale)
    if not scaling_is_clear(values, scale) or not components_are_clear(
        np.linalg.eigvalsh(x.T @ x)[::-1], components
    ):
        return False
    strongest = [np.linalg.eigvalsh(np.corrcoef(rows.T))[-1] for rows in (values, values[10:])]
    if strongest[0] < strongest[1] + 0.1:
        return False
    # Where the cloud allows it, two trees split differently, to show that the linkage matters.
    splits = [hierarchy.linkage(x, linkage, "sqeuclidean") for linkage in ("average", "complete")]
    if components > 1 and _smaller_side(splits[0]) == _smaller_side(splits[1]):
        return False
    for metric, linkage in [
        ("sqeuclidean", "average"),
        ("sqeuclidean", "complete"),
        ("cityblock", "average"),
    ]:
        if not _survives_reordering(x, metric, linkage):
            return False
    heights = hierarchy.linkage(x, "average")[:, 2]
    if heights[8] > 0.025 * heights[-1] or heights[12] < 0.06 * heights[-1]:
        return False
    # Half of a squared Ward height is what that merge adds to the within-group sum of squares.
    within = (hierarchy.linkage(x, "ward")[:, 2] ** 2 / 2).cumsum()[::-1]
    k = np.arange(2, 7)
    index = (within[0] - within[k - 1]) / (k - 1) / (within[k - 1] / (50 - k))
    return lead(index) > 0.03 * index.max()


def _smaller_side(tree: Array) -> int:
    return int(np.bincount(hierarchy.fcluster(tree, 2, "maxclust"))[1:].min())


def _survives_reordering(x: Array, metric: str, linkage: str) -> bool:
    """Tied distances are broken by row order, and must not decide the top of the tree."""
    one, other = (hierarchy.linkage(rows, linkage, metric)[-2:, 2] for rows in (x, x[::-1]))
    return bool(np.abs(one - other).max() < 1e-9 * one[1] and one[1] > 1.02 * one[0])
