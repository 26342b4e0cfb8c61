"""Exercises of notebook 13."""

from typing import Any

import numpy as np
import pandas as pd

import lessons_lib as ll
from lessons_lib.analysis.arrays import Array
from lessons_lib.exercises.mechanism.exercise import (
    function_exercise,
    value_exercise,
)
from lessons_lib.exercises.mechanism.judging import Inputs
from lessons_lib.exercises.mechanism.kinds import (
    Label,
    Numbers,
)
from lessons_lib.exercises.mechanism.quiz import Quiz

_COUNTS = [
    np.array([[20.0, 5, 15], [10, 30, 20]]),
    np.array([[9.0, 2, 4], [3, 12, 6], [7, 7, 25], [1, 8, 3]]),
]


def _notebook() -> Inputs:
    counts = ll.load("eye_and_hair_colour")
    return {"counts": counts, "ca": ll.correspondence(counts)}


def _expected(N: Array) -> Array:
    return np.outer(N.sum(axis=1), N.sum(axis=0)) / N.sum()


def _profile_gap(counts: pd.DataFrame) -> pd.Series:
    return (
        counts.loc["medium"] / counts.loc["medium"].sum()
        - counts.loc["dark"] / counts.loc["dark"].sum()
    )


@value_exercise(
    given=_notebook,
    hints=[
        "Subtract the two row profiles, and square the gaps.",
        (
            "Divide each by its column's mass, `counts.sum() / counts.sum().sum()`. Add up, and "
            "take the root."
        ),
    ],
    mistakes={
        "That is the squared distance. Take its root.": lambda right: right**2,
        (
            "That is the plain Euclidean distance. Divide each squared gap by its column's mass."
        ): lambda counts: np.linalg.norm(_profile_gap(counts)),
    },
)
def medium_to_dark(counts: pd.DataFrame) -> float:
    """It is several times the distance between blue and light eyes."""
    profiles = counts.div(counts.sum(axis=1), axis=0)
    masses = counts.sum() / counts.sum().sum()
    gaps = profiles.loc["medium"] - profiles.loc["dark"]
    return np.sqrt((gaps**2 / masses).sum())


@function_exercise(
    arguments=[(N,) for N in _COUNTS],
    kind=Numbers(decimals=3),
    hints=[
        "The expected counts are `np.outer(row totals, column totals)` over the grand total.",
        "$\\chi^2$ adds up (observed − expected)² / expected. Divide it by the grand total.",
    ],
    mistakes={
        "That is χ² itself. Divide it by the total count.": lambda N, right: right * N.sum(),
        "You divided by the number of rows. Here n is the total count.": lambda N, right: (
            right * N.sum() / len(N)
        ),
        (
            "You divided each squared gap by the observed count. Divide by the expected one."
        ): lambda N: ((N - _expected(N)) ** 2 / N).sum() / N.sum(),
    },
)
def inertia(N: Array) -> float:
    """Doubling every count doubles $\\chi^2$, but leaves the inertia as it was."""
    expected = np.outer(N.sum(axis=1), N.sum(axis=0)) / N.sum()
    return ((N - expected) ** 2 / expected).sum() / N.sum()


@value_exercise(
    given=_notebook,
    kind=Label(["fair", "red", "medium", "dark", "black"]),
    hints=[
        "Hair colours are the columns: look in `ca.columns`.",
        'Take the column `"PC1"` of the contributions, and use `.idxmax()`.',
    ],
    mistakes={
        (
            "That colour lies farthest out, but it is rare. A contribution also counts the mass."
        ): lambda ca: ca.columns.coordinates["PC1"].abs().idxmax()
    },
)
def top_hair(ca: Any) -> str:
    """Black hair lies farther out, but dark hair is more than ten times as common."""
    return ca.columns.contributions["PC1"].idxmax()


quiz_centre = Quiz(
    "A row lies at the centre of the map, on every axis. What does that mean?",
    right={
        "Its profile is the same as the average profile": (
            "The map shows departures from the average mix. This row has none."
        )
    },
    wrong={
        "It has very few counts": (
            "A row's total sets its weight, not its place. Rare rows often lie far out."
        ),
        "It has the same count in every column": (
            "The centre is the average profile, which is far from even when some columns are "
            "common and others rare."
        ),
    },
)

quiz_between = Quiz(
    "Dark eyes lie closer to dark hair than to black hair on the map. What follows?",
    right={
        "Nothing from that distance: compare directions from the centre": (
            "Row-to-column distances are not defined on this map. Black hair lies the same way "
            "and farther out, so it is even more over-represented."
        )
    },
    wrong={
        "Dark hair is more over-represented among dark eyes than black is": (
            "The ratios of observed to expected are 2.0 for dark hair and 3.0 for black."
        ),
        "Most people with black hair do not have dark eyes": (
            "85 of the 118 do. The map shows ratios to expectation, not majorities."
        ),
    },
)

quiz_sample_size = Quiz(
    "A study ten times as large finds exactly the same proportions. What changes?",
    right={
        "χ² is ten times larger, and the map is the same": (
            "The map and the inertia describe the pattern. χ² measures the evidence for it."
        )
    },
    wrong={
        "The points move ten times farther from the centre": (
            "Coordinates come from profiles, which are proportions."
        ),
        "Nothing at all, including the test of independence": (
            "The same pattern in more people is stronger evidence."
        ),
    },
)
