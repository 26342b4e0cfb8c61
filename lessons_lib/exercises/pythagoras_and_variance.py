"""Exercises of notebook 03."""

import numpy as np

from lessons_lib.analysis import geometry
from lessons_lib.analysis.arrays import Array
from lessons_lib.exercises.mechanism import slips
from lessons_lib.exercises.mechanism.exercise import (
    awkward_table,
    function_exercise,
    value_exercise,
)
from lessons_lib.exercises.mechanism.kinds import Numbers
from lessons_lib.exercises.mechanism.quiz import Quiz
from lessons_lib.exercises.mechanism.slips import centred, z_scores

_CLOUDS = [
    awkward_table(8, 2, 1) @ np.array([[0.3, 0], [0, 1.5]]),
    awkward_table(6, 2, 4) @ np.array([[1.5, 0], [0, 0.3]]),
    awkward_table(7, 2, 5),
]


def _residuals(points: Array, degrees: float) -> Array:
    return points @ geometry.direction(degrees + 90)


def _half_angle(X: Array, top: float, bottom: float) -> float:
    (s11, s12), (_, s22) = geometry.covariance(X)
    return np.degrees(np.arctan2(top * s12, bottom * (s11 - s22))) / 2


@value_exercise(
    hints=[
        (
            "The squared distance from the origin is $x_1^2 + x_2^2$. The projection is $y_1 = "
            "x_1\\cos\\theta + x_2\\sin\\theta$."
        ),
        "By Pythagoras, subtract $y_1^2$ from the squared distance.",
    ],
    mistakes={
        slips.DEGREES: lambda: _residuals(np.array([1, 5]), np.degrees(30)) ** 2,
        slips.NOT_SQUARED: lambda right: np.sqrt(right),
        "That is the squared projection. The residual is the other short side.": lambda right: (
            26 - right
        ),
        (
            "That is the vertical gap to the axis. A residual meets the axis at a right angle."
        ): lambda: (5 - np.tan(np.radians(30))) ** 2,
    },
)
def squared_residual() -> float:
    """The squared distance is $1 + 25 = 26$, and the residual takes what the projection leaves."""
    theta = np.radians(30)
    projection = 1 * np.cos(theta) + 5 * np.sin(theta)
    return 1**2 + 5**2 - projection**2


@function_exercise(
    arguments=list(zip(_CLOUDS, [20, -65, 110], strict=True)),
    hints=[
        "Centre `X` first. A point's residual is its coordinate on the *second* new axis.",
        "That coordinate is $-x_1\\sin\\theta + x_2\\cos\\theta$. Square it, and take the mean.",
    ],
    mistakes={
        slips.NOT_CENTRED: lambda X, degrees: (_residuals(X, degrees) ** 2).mean(),
        slips.ONE_MEAN: lambda X, degrees: (_residuals(X - X.mean(), degrees) ** 2).mean(),
        slips.DEGREES: lambda X, degrees: _residuals(X, np.degrees(degrees)).var(),
        slips.DIVISOR: lambda X, degrees: _residuals(X, degrees).var(ddof=1),
        slips.SCALED: lambda X, degrees: _residuals(z_scores(X), degrees).var(),
        "That is the variance along the axis. The residuals lie across it.": lambda X, degrees: (
            _residuals(X, degrees - 90).var()
        ),
        "That is the sum of the squared residuals. Take their mean.": lambda X, right: (
            right * len(X)
        ),
        "That is the mean distance. Square each residual before averaging.": lambda X, degrees: (
            np.abs(_residuals(centred(X), degrees)).mean()
        ),
    },
)
def mean_squared_residual(X: Array, degrees: float) -> float:
    """The residual from the first axis is the coordinate on the second."""
    centred = X - X.mean(axis=0)
    theta = np.radians(degrees)
    y2 = centred @ np.array([-np.sin(theta), np.cos(theta)])
    return (y2**2).mean()


@function_exercise(
    arguments=[(cloud,) for cloud in _CLOUDS],
    kind=Numbers(decimals=1, period=180),
    hints=[
        (
            "`S = np.cov(X.T, ddof=0)` holds $s_{11}$ in `S[0, 0]`, $s_{12}$ in `S[0, 1]` and "
            "$s_{22}$ in `S[1, 1]`."
        ),
        "`np.arctan2` takes the two numbers separately and returns radians. Halve the result.",
    ],
    mistakes={
        slips.RADIANS: lambda right: np.radians(right),
        slips.NOT_CENTRED: lambda X: geometry.widest_angle(X.T @ X),
        slips.SCALED: lambda X: geometry.widest_angle(np.corrcoef(X.T)),
        (
            "For some tables you found the angle of least variance. Plain arctan cannot tell the "
            "two apart; use np.arctan2."
        ): lambda right: (right + 45) % 90 - 45,
        "That is 2θ. Halve it.": lambda right: 2 * right,
        "The factor 2 in front of s₁₂ is missing.": lambda X: _half_angle(X, 1, 1),
        "The variances are subtracted the wrong way round: it is s₁₁ − s₂₂.": lambda X: _half_angle(
            X, 2, -1
        ),
        "The two arguments of arctan2 are swapped: 2s₁₂ comes first.": lambda right: 45 - right,
    },
)
def best_angle(X: Array) -> float:
    """`np.cov` centres the columns itself. Its divisor does not matter here, since it scales both
    arguments of `arctan2` alike."""
    S = np.cov(X.T, ddof=0)
    return np.degrees(np.arctan2(2 * S[0, 1], S[0, 0] - S[1, 1])) / 2


@value_exercise(
    kind=Numbers(decimals=1),
    hints=[
        "The two components of a standardised pair have variances $1 + |r|$ and $1 - |r|$.",
        "The total variance is 2. PC1 is the component with the *larger* variance.",
    ],
    mistakes={
        slips.PROPORTION: lambda right: right / 100,
        "That is PC2's share. With a negative r, the long axis is the one at −45°.": lambda right: (
            100 - right
        ),
        (
            "That is r², the share of one variable that regression on the other explains. PC1 "
            "describes both."
        ): lambda: 100 * 0.64**2,
        "That is the variance of PC1. Express it as a percent of the total.": lambda: 1.64,
    },
)
def percent_on_pc1() -> float:
    """The sign of $r$ decides which diagonal is the long one, but not how long it is."""
    r = -0.64
    return 100 * (1 + abs(r)) / 2


quiz_two_goals = Quiz(
    "Why is the axis with the least squared residuals also the one with the most variance?",
    right={
        "The two always add up to the same total": (
            "By Pythagoras they sum to the mean squared distance from the centre, which no "
            "rotation changes."
        )
    },
    wrong={
        "Because the data are normally distributed": (
            "The proof used right-angled triangles and nothing else. It holds for any centred "
            "cloud."
        ),
        "Because both variables were standardised": (
            "It needs centring, so that a mean square is a variance. Scaling changes the cloud, "
            "but not the argument."
        ),
    },
)

quiz_second_axis = Quiz(
    "With two variables, y₁ has been turned to have the most variance. What about y₂?",
    right={
        "It has the least variance of any direction": (
            "The total is fixed, so the more y₁ takes, the less is left."
        )
    },
    wrong={
        "Its variance has been maximised as well": (
            "Both cannot be at their largest, because their sum is constant."
        ),
        "It keeps the variance that x₂ had before": (
            "Only the sum of the two variances is kept. How it is shared changes with θ."
        ),
    },
)

quiz_regression = Quiz(
    "You want to predict a new person's weight from their height. Which line should you use?",
    right={
        "The regression of weight on height": (
            "Your errors will be errors of weight at a known height. Those are the vertical "
            "misses, which this line minimises."
        )
    },
    wrong={
        "PC1, since it lies closest to the points": (
            "It is closest measured at right angles. For prediction it is too steep, and makes "
            "tall people too heavy."
        ),
        "Either, since they agree in a large sample": (
            "On z-scores their slopes are r and 1 however large the sample. They agree only if "
            "the points lie on a line."
        ),
    },
)
