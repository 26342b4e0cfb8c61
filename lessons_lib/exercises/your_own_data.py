"""Exercises of notebook 15."""

import numpy as np
import pandas as pd

import lessons_lib as ll
from lessons_lib.analysis.arrays import Array
from lessons_lib.exercises.mechanism import slips
from lessons_lib.exercises.mechanism.exercise import (
    awkward_table,
    function_exercise,
    value_exercise,
)
from lessons_lib.exercises.mechanism.judging import Inputs
from lessons_lib.exercises.mechanism.kinds import Count, Numbers
from lessons_lib.exercises.mechanism.quiz import Quiz


def _notebook() -> Inputs:
    penguins = ll.load("penguins")
    return {"penguins": penguins, "table": penguins.drop(columns="year")}


def _gentoo_share(penguins: pd.DataFrame) -> float:
    return ll.pca(penguins[penguins["species"] == "Gentoo"], missing="drop").explained["PC1"]


_TRUTH = awkward_table(8, 3, 1), awkward_table(6, 4, 2)
_GAPPY = [
    np.where(np.random.RandomState(1).rand(*table.shape) < 0.25, np.nan, table) for table in _TRUTH
]


@value_exercise(
    given=_notebook,
    kind=Count(),
    hints=[
        "`table.dropna()` looks at every column, including `sex`.",
        'Compare its length with that of `ll.pca(table, missing="drop").rows.coordinates`.',
    ],
    mistakes={
        (
            "That is all the rows that dropna removes. Some of those cannot be used in any case."
        ): lambda table: table.isna().any(axis=1).sum(),
        (
            "Those are the rows that lack measurements. The question is about the further ones."
        ): lambda table: table["body_mass_g"].isna().sum(),
    },
)
def needlessly_lost(table: pd.DataFrame) -> int:
    """These birds have all four measurements. Only their sex is unknown, and it is
    supplementary."""
    usable = ll.pca(table, missing="drop").rows.coordinates
    return len(usable) - len(table.dropna())


@function_exercise(
    arguments=[(table,) for table in _GAPPY],
    hints=[
        "`np.nanmean(X, axis=0)` gives the column means, ignoring the gaps.",
        "`np.where(np.isnan(X), means, X)` takes the mean in a gap, and the value elsewhere.",
    ],
    mistakes={
        "You used one mean for the whole table. Add axis=0.": lambda X: np.where(
            np.isnan(X), np.nanmean(X), X
        ),
        "You used the mean of each row. Each variable needs its own mean.": lambda X: np.where(
            np.isnan(X), np.nanmean(X, axis=1, keepdims=True), X
        ),
        "The gaps were counted as zeros when you took the means.": lambda X: np.where(
            np.isnan(X), np.nan_to_num(X).mean(axis=0), X
        ),
        "You filled the gaps with zeros.": lambda X: np.nan_to_num(X),
    },
)
def fill_with_means(X: Array) -> Array:
    """This is where the iterative method starts. Stopping here weakens every correlation."""
    return np.where(np.isnan(X), np.nanmean(X, axis=0), X)


@value_exercise(
    given=_notebook,
    kind=Numbers(decimals=1),
    hints=[
        'Keep the rows with `table["species"] == "Gentoo"`.',
        'Fit them with `missing="drop"`, and read `.explained["PC1"]`.',
    ],
    mistakes={
        slips.PROPORTION: lambda right: right / 100,
        "The year was active in your fit. Use table, which leaves it out.": lambda penguins: (
            _gentoo_share(penguins)
        ),
        (
            'Birds of unknown sex were dropped too. Use missing="drop" in place of dropna.'
        ): lambda table: _gentoo_share(table.dropna()),
        "That is the result for all three species.": lambda table: ll.pca(
            table, missing="drop"
        ).explained["PC1"],
    },
)
def gentoo_pc1(table: pd.DataFrame) -> float:
    """Look at its eigenvector too. Within one species all four weights are positive: PC1 is plain
    size. Across species, bill depth had the opposite sign."""
    gentoos = table[table["species"] == "Gentoo"]
    return ll.pca(gentoos, missing="drop").explained["PC1"]


quiz_roles = Quiz(
    "Your table has a column called site, coded 1, 2 and 3. What should it be?",
    right={
        "A supplementary category": (
            'The numbers are only names. Read it with text_columns=["site"], and use it to colour '
            "the points."
        )
    },
    wrong={
        "An active variable, since it is numeric": (
            "That would say that site 3 is twice as far from site 1 as site 2 is."
        ),
        "A supplementary variable, since that cannot do any harm": (
            "It would not move the axes, but its arrow would still treat the codes as amounts."
        ),
    },
)

quiz_detection = Quiz(
    "Some concentrations are recorded as “<0.1”. May you treat them as missing, and impute them?",
    right={
        "No: you know that they are small": (
            "Imputation assumes that a gap says nothing about its value beyond what the other "
            "columns say. It would fill in values that are too high."
        )
    },
    wrong={
        "Yes, if the other variables are well correlated with this one": (
            "The model is learnt from the values above the limit, and nothing keeps its guesses "
            "below it."
        ),
        "No: those rows should be dropped instead": (
            "That removes exactly the low samples, and biases the result too. Use a stated small "
            "value, and try more than one."
        ),
    },
)

quiz_p_values = Quiz(
    "The description of PC1 gives flipper length p < 0.001. What may you report?",
    right={
        "That PC1 is closely tied to flipper length": (
            "That is a description of the axis, which is what the table is for."
        )
    },
    wrong={
        "That flipper length has a significant effect on PC1": (
            "PC1 is a weighted sum that includes flipper length, so a correlation is built in. "
            "There is no hypothesis to test."
        ),
        "That flipper length differs significantly between species": (
            "That is another question, and needs a test of its own."
        ),
    },
)
