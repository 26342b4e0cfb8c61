"""From a large CSV file to its plots and export, under a cap on memory."""

import re
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import lessons_lib as ll

CAP = 3 * 2**30


def steps(path):
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    marks = [time.perf_counter()]

    def timed(result):
        marks.append(time.perf_counter())
        return result

    table = timed(ll.read_table(path))
    fit = timed(ll.pca(table, n_components=5, missing="impute"))
    for plot in (ll.plots.scree, ll.plots.scores, ll.plots.circle, ll.plots.biplot):
        plot(fit).figure.canvas.draw()
    timed(None)
    timed(ll.export(fit, path.with_name("results")))
    bench = ll.widgets.own_data()
    bench.path.value = str(path)
    assert not timed(bench).problem, bench.problem
    # Not ru_maxrss, which starts from the parent's.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    return np.diff(marks), int(peak) / 1000


def run():
    if sys.platform != "linux":
        print("This benchmark needs Linux's memory cap.")
        return
    print(
        "| Table | Read, s | Impute and fit | Four plots | Export | Explorer, from the path | "
        "Peak MB |\n|---|---|---|---|---|---|---|"
    )
    for n, p in [(300, 10), (200_000, 50), (200, 20_000)]:
        table = ll.studies.planted(n, p, 3).round(3)
        with (
            tempfile.TemporaryDirectory() as name,
            ProcessPoolExecutor(1, get_context("spawn")) as pool,
        ):
            gaps = np.zeros((n, p), bool)
            gaps[:, :5] = np.random.RandomState(0).rand(n, 5) < 0.02
            table.mask(gaps).to_csv(Path(name, "table.csv"), index=False)
            seconds, peak = pool.submit(steps, Path(name, "table.csv")).result()
        print(
            f"| {n:,} × {p:,} | {' | '.join(f'{s:.1f}' for s in seconds)} | {peak:.0f} |",
            flush=True,
        )
