import numpy as np
import pandas as pd
import pytest

from lessons_lib.exercises import rotation, start_here
from lessons_lib.exercises.mechanism.judging import judge, matches
from lessons_lib.exercises.mechanism.kinds import Count, Label, Numbers

RIGHT = pd.DataFrame({"PC1": [1.234, -2.0], "PC2": [0.5, 3.0]}, index=["a", "b"])


@pytest.mark.parametrize(
    "answer",
    [
        RIGHT.to_numpy(),
        RIGHT.round(2),
        RIGHT.iloc[::-1, ::-1],
        RIGHT * [-1, 1],
        RIGHT.to_numpy().tolist(),
    ],
)
def test_every_right_form_is_accepted(answer):
    assert matches(Numbers(either_sign=True), answer, RIGHT)


@pytest.mark.parametrize(
    ("kind", "answer", "right", "advice"),
    [
        (Numbers(), RIGHT.to_numpy().T, RIGHT, "transpose"),
        (Numbers(), np.ones((3, 2)), np.ones((2, 3)), "swapped"),
        (Numbers(), 1.2, 1.234, "2 decimals"),
        (Numbers(), [1, 2], [2, 1], "another order"),
        (Numbers(), "1.23", 1.23, "type str"),
        (Numbers(), np.nan, 1, "NaN"),
        (Count(), 2.4, 2, "whole number"),
        (Label(["left", "right"]), "up", "left", "'left', 'right'"),
    ],
)
def test_general_advice(kind, answer, right, advice):
    verdict = judge(kind, {}, [answer], [{}], [right])
    assert not verdict.correct
    assert advice in verdict.feedback


def test_signs_are_free_only_for_whole_columns():
    assert not matches(Numbers(either_sign=True), RIGHT.abs(), RIGHT)
    assert not matches(Numbers(), -RIGHT, RIGHT)


def test_a_function_cannot_spoil_the_cases():
    def in_place(X):
        X -= X.mean(axis=0)
        return X

    assert start_here.centre.verdict(in_place).correct
    assert not start_here.centre.verdict(lambda X: X).correct


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda X: None, "return"),
        (lambda X: np.zeros((5, 3)), "its own argument"),
        (lambda: 1, "TypeError"),
        (3, "function itself"),
    ],
)
def test_advice_on_functions(function, advice):
    assert advice in start_here.centre.verdict(function).feedback


def test_hints_come_one_at_a_time(capsys):
    rotation.rotate_back.hint()
    assert "Hint 2" not in capsys.readouterr().out
    rotation.rotate_back.hint()
    assert "Hint 2 of 2" in capsys.readouterr().out


def test_solution_is_shown_without_annotations():
    assert start_here.centre.code == "def centre(X):\n    return X - X.mean(axis=0)"
    assert start_here.column_means.code == "column_means = X.mean(axis=0)"
