"""The pictures of a learner's own analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from lessons_lib import plots
from lessons_lib.analysis.fit import PCAFit
from lessons_lib.analysis.tables import MOST_GROUPS
from lessons_lib.widgets.controls import Choice, Control
from lessons_lib.widgets.explorer import Explorer
from lessons_lib.widgets.reading import both_maps
from lessons_lib.widgets.stage import Move, side_by_side

VIEWS = ("Scores and circle", "Scree", "Contributions", "Clusters")


def views(fit: PCAFit, groups: Any, tree: Any, shown: Explorer | None) -> Explorer:
    """`shown` is reused if its controls still fit, and otherwise lends its settings."""
    categories = fit.roles.categories
    colours = [
        "nothing",
        *(name for name in categories if categories[name].nunique() <= MOST_GROUPS),
    ]
    has_plane = len(fit.eigenvalues) > 1
    shares = ", ".join(
        f"{name} {value:.3f} ({fit.explained[name]:.1f} %)"
        for name, value in fit.eigenvalues.items()
    )

    def scene(figure: Figure, view: str, colour: Any = "nothing") -> Move:
        words = f"Eigenvalues: {shares}"
        if view == "Scree" or not has_plane:
            plots.scree(fit, cumulative=True, ax=side_by_side(figure, 1, left=0.2, right=0.8)[0])
        elif view == "Contributions":
            for k, ax in enumerate(side_by_side(figure, left=0.19, wspace=0.75), 1):
                plots.contributions(fit, k, top=12, ax=ax)
        elif view == "Clusters":
            left, right = side_by_side(figure, left=0.08, right=0.9, bottom=0.22)
            plots.scores(fit, colour_by=groups, labels=0, ax=right)
            sizes = pd.Series(groups).value_counts().sort_index()
            if tree is None:
                left.remove()
            else:
                plots.dendrogram(tree, len(sizes), leaves=20, ax=left)
            words += f"\nGroup sizes: {', '.join(map(str, sizes))}"
        else:
            both_maps(figure, fit, colour_by=None if colour == "nothing" else categories[colour])
        return lambda: words

    controls = {"view": Choice("Show", VIEWS)}
    if len(colours) > 1:
        controls["colour"] = Choice("Colour by", colours, first=1)
    if shown and _options(shown.controls) == _options(controls):
        shown.restage(scene)
        return shown
    for name, value in (shown.settings(sliders=False) if shown else {}).items():
        if name in controls and value in controls[name].values and value != "nothing":
            controls[name] = replace(controls[name], first=controls[name].values.index(value))
    return Explorer(
        scene,
        "The table's score plot and correlation circle, scree plot, contributions or clusters.",
        **controls,
    )


def _options(controls: Mapping[str, Control]) -> list[Sequence[Any]]:
    return [control.values for control in controls.values()]
