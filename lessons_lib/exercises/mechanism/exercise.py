"""An exercise: check, hint and solution. Its solution is a function whose docstring explains it."""

import inspect
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from lessons_lib.exercises.mechanism.judging import (
    Inputs,
    Mistakes,
    Recipe,
    Verdict,
    follow,
    is_blank,
    judge,
    parameters,
)
from lessons_lib.exercises.mechanism.kinds import Kind, Numbers
from lessons_lib.exercises.mechanism.notes import show_markdown, show_note
from lessons_lib.exercises.mechanism.source import as_assignment, as_definition

_TWO_DECIMALS = Numbers()


@dataclass(repr=False, eq=False)
class Exercise(ABC):
    solve: Recipe
    kind: Kind
    hints: Sequence[str]
    mistakes: Mistakes
    _hints_seen: int = field(default=0, init=False)

    @property
    def name(self) -> str:
        return self.solve.__name__

    @property
    @abstractmethod
    def code(self) -> str:
        """The solution, as the learner is shown it."""

    @property
    def worked(self) -> str:
        return f"{inspect.getdoc(self.solve)}\n\n```python\n{self.code}\n```"

    @abstractmethod
    def _judge(self, answer: Any) -> Verdict: ...

    def verdict(self, answer: Any) -> Verdict:
        if is_blank(answer):
            return Verdict("blank")
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._judge(answer)
        except (Exception, SystemExit) as error:
            return Verdict("wrong", f"Trying your answer raised {type(error).__name__}: {error}")

    def check(self, answer: Any = ...) -> None:
        """Say whether the answer is right and, if it is a known mistake, which."""
        verdict = self.verdict(answer)
        stuck = f"For a hint, run ex.{self.name}.hint() in a new cell."
        if verdict.correct:
            show_note("✓ Correct.", f"Compare with ours: ex.{self.name}.solution()", "good")
        elif verdict.status == "follows":
            show_note("Right method.", verdict.feedback, "plain")
        elif verdict.status == "blank":
            show_note(
                "Not attempted yet.", f"Replace the three dots with your answer. {stuck}", "plain"
            )
        else:
            show_note("✗ Not yet.", verdict.feedback or f"That is not the answer. {stuck}", "bad")

    def hint(self) -> None:
        """Each call shows one hint more."""
        self._hints_seen = min(self._hints_seen + 1, len(self.hints))
        shown = [
            f"**Hint {number} of {len(self.hints)}.** {hint}"
            for number, hint in enumerate(self.hints[: self._hints_seen], 1)
        ]
        more = self._hints_seen < len(self.hints)
        then = (
            "Run this again for the next." if more else f"Still stuck? `ex.{self.name}.solution()`"
        )
        show_markdown("\n\n".join([*shown, then]))

    def solution(self) -> None:
        """Show the worked solution."""
        show_markdown(f"**Solution.** {self.worked}")

    def __repr__(self) -> str:
        return f"Exercise {self.name}: use .check(answer), .hint() or .solution()"


@dataclass(repr=False, eq=False)
class ValueExercise(Exercise):
    """The learner works out a value. The solution's parameters are variables of the notebook."""

    given: Callable[[], Inputs]

    @property
    def code(self) -> str:
        return as_assignment(self.solve)

    def _judge(self, answer: Any) -> Verdict:
        inputs = self.given()
        return judge(self.kind, self.mistakes, [answer], [inputs], [follow(self.solve, inputs)])


@dataclass(repr=False, eq=False)
class FunctionExercise(Exercise):
    """The learner writes a function, which is tried on each tuple of `arguments`."""

    arguments: Sequence[tuple[Any, ...]]

    @property
    def code(self) -> str:
        return as_definition(self.solve)

    @property
    def cases(self) -> list[Inputs]:
        return [dict(zip(parameters(self.solve), case, strict=True)) for case in self.arguments]

    def _judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return Verdict("wrong", f"Pass the function itself, as in check({self.name}).")
        results = [answer(*deepcopy(case)) for case in self.arguments]
        if results[0] is None:
            return Verdict("wrong", "Your function gives nothing back. Does it end with return?")
        if is_blank(results[0]):
            return Verdict("blank")
        rights = [self.solve(*case) for case in self.arguments]
        verdict = judge(self.kind, self.mistakes, results, self.cases, rights)
        if verdict.status == "wrong" and len({repr(result) for result in results}) == 1:
            return Verdict(
                "wrong",
                "Your function gives the same result whatever it is given. "
                "Does it use a variable of the notebook in place of its own argument?",
            )
        return verdict


def value_exercise(
    *,
    hints: Sequence[str],
    mistakes: Mistakes,
    kind: Kind = _TWO_DECIMALS,
    given: Callable[[], Inputs] = dict,
) -> Callable[[Recipe], ValueExercise]:
    return partial(ValueExercise, kind=kind, hints=hints, mistakes=mistakes, given=given)


def function_exercise(
    *,
    hints: Sequence[str],
    mistakes: Mistakes,
    arguments: Sequence[tuple[Any, ...]],
    kind: Kind = _TWO_DECIMALS,
) -> Callable[[Recipe], FunctionExercise]:
    return partial(FunctionExercise, kind=kind, hints=hints, mistakes=mistakes, arguments=arguments)


def awkward_table(n: int, p: int, seed: int) -> Any:
    """Correlated columns, off-centre and unequal in spread: no short cut works by luck."""
    random = np.random.RandomState(seed)
    mixed = random.standard_normal((n, p)) + random.standard_normal((n, 1)) * random.choice(
        [-1, 1], p
    )
    return (mixed * random.permutation(np.linspace(1.5, 6, p)) + random.uniform(5, 30, p)).round(1)
