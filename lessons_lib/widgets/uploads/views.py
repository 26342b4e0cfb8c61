"""The pictures of a learner's own analysis."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from lessons_lib import plots
from lessons_lib.analysis.fit import PCAFit
from lessons_lib.analysis.tables import MOST_GROUPS
from lessons_lib.widgets.controls import Choice
from lessons_lib.widgets.explorer import Explorer
from lessons_lib.widgets.reading import both_maps
from lessons_lib.widgets.stage import Move, side_by_side

VIEWS = ("Scores and circle", "Scree", "Contributions", "Clusters")


def views(fit: PCAFit, groups: Any, tree: Any, view: str) -> Explorer:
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

    colouring = {"colour": Choice("Colour by", colours, first=1)} if len(colours) > 1 else {}
    return Explorer(
        scene,
        (
            "The score plot and correlation circle, scree plot, contributions or clusters of the "
            "table."
        ),
        view=Choice("Show", VIEWS, first=VIEWS.index(view)),
        **colouring,
    )
