"""`pca` beside scikit-learn and prince, and `cluster` beside scipy."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import prince
from scipy.cluster.hierarchy import linkage
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import lessons_lib as ll
from tests.benchmarks.timing import side_by_side

# Rows, columns, components, and the mean of each column, whose sd is about 3.5.
CASES = [
    (2000, 50, 5, 20),
    (200_000, 50, 5, 20),
    (64, 6830, 5, 20),
    (50, 4, 4, 20),
    (200, 20_000, 5, 20),
    (2000, 2000, 5, 20),
    (200_000, 50, 5, 2000),
    (30_000, 120, 5, 20),
    (500, 12, 12, 20),
    (30_000, 120, 120, 20),
]


def simulated(n, p, mean=20):
    """Three hidden traits in noise, so that components 4 and 5 lie on a flat spectrum."""
    random = np.random.RandomState(0)
    values = random.randn(n, 3) @ random.randn(3, p) + 3 * random.randn(n, p) + mean
    return pd.DataFrame(values, columns=[f"x{j}" for j in range(p)])


def ours(table, k):
    fit = ll.pca(table, n_components=k)
    rows, columns = fit.rows, fit.columns
    _ = rows.coordinates, rows.cos2, rows.contributions
    _ = columns.coordinates, columns.correlations, columns.cos2, columns.contributions
    return fit.explained.to_numpy()


def with_sklearn(table, k, solver):
    """Scores and eigenvectors only: it has no cos² or contributions."""
    model = PCA(k, svd_solver=solver, random_state=0)
    model.fit_transform(StandardScaler().fit_transform(table))
    return 100 * model.explained_variance_ratio_


def with_prince(table, k):
    model = prince.PCA(n_components=k, random_state=0).fit(table)
    _ = model.row_coordinates(table), model.row_cosine_similarities(table), model.row_contributions_
    _ = model.column_coordinates_, model.column_cosine_similarities_, model.column_contributions_
    return model.percentage_of_variance_


def peak_memory(action):
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run():
    print(
        "| Table | Ours, ms | scikit-learn | prince | scikit-learn, ARPACK | Memory "
        "|\n|---|---|---|---|---|---|"
    )
    for n, p, k, mean in CASES:
        table = simulated(n, p, mean)
        mine = partial(ours, table, k)
        peers = [
            partial(with_sklearn, table, k, "auto"),
            partial(with_prince, table, k),
            partial(with_sklearn, table, k, "arpack" if k < p else "full"),
        ]
        own, *theirs = side_by_side(mine, *peers)
        exact = with_sklearn(table, k, "full")
        assert np.allclose(mine(), exact, rtol=1e-10)
        cells = [
            f"{time / own:.1f}×{'' if np.allclose(peer(), exact, rtol=1e-8) else ' (inexact)'}"
            for time, peer in zip(theirs, peers, strict=True)
        ]
        memory = peak_memory(mine) / (8 * n * p)
        name = f"{n:,} × {p:,}{', all components' * (k == p)}{', far from 0' * (mean > 20)}"
        print(
            f"| {name} | {1000 * own:.1f} | {' | '.join(cells)} | {memory:.1f}× |",
            flush=True,
        )
    table = simulated(5000, 10)
    own, bare = side_by_side(
        lambda: ll.cluster(table).cut(3), lambda: linkage(table.to_numpy(), "average"), turns=7
    )
    print(f"\n`cluster` and a cut, 5,000 × 10: {1000 * own:.0f} ms, {own / bare:.2f}× scipy's time")
