"""Kinds of answer: how each is read from whatever the learner gives, and when two are the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pandas as pd

from lessons_lib.analysis.arrays import Array
from lessons_lib.data.messages import counted, listing

TOO_COARSE = "That may be rounded too far."


class WrongForm(ValueError):
    """The answer is not the kind of thing that was asked for. The message says how."""


class Kind(Protocol):
    def read(self, answer: Any, like: Any) -> Any:
        """The answer as plain Python values, laid out as `like` is. Raises WrongForm."""

    def same(self, answer: Any, other: Any) -> bool:
        """Whether two values from `read` are the same answer."""

    def near_miss(self, answer: Any, right: Any) -> str:
        """Advice on a wrong value from `read` that any question of this kind could give."""


def _shape_in_words(shape: tuple[int, ...]) -> str:
    if not shape:
        return "a single number"
    return (
        counted(shape[0], "number") if len(shape) == 1 else f"a {' × '.join(map(str, shape))} table"
    )


def in_order_of(like: Any, answer: Any) -> Any:
    """Where both carry the same labels, the labels decide the order."""
    if isinstance(like, pd.Series | pd.DataFrame) and isinstance(answer, pd.Series | pd.DataFrame):
        for axis, (wanted, given) in enumerate(zip(like.axes, answer.axes, strict=False)):
            if not given.equals(wanted) and given.is_unique and set(wanted) == set(given):
                answer = answer.take(given.get_indexer(wanted), axis=axis)
    return answer


@dataclass(frozen=True)
class Numbers:
    """One number, a list or a table, right to `decimals` places.

    either_sign: each column (or the list, or the number) may be multiplied by −1.
    period: numbers that differ by a multiple of this are the same, as the angles of an axis are.
    """

    decimals: int = 2
    either_sign: bool = False
    period: float = 0

    @property
    def tolerance(self) -> float:
        """A little over half of the last place, so that a value on a boundary may round either
        way."""
        return 0.6 * 10.0**-self.decimals

    def read(self, answer: Any, like: Any) -> Any:
        wanted = tuple(length for length in np.shape(like) if length != 1)
        expected = _shape_in_words(wanted)
        if isinstance(answer, dict):
            answer = pd.Series(answer)
        try:
            given = np.asarray(in_order_of(like, answer))
            if given.dtype.kind in "USb":
                raise TypeError
            values = np.real_if_close(given.astype(complex)).squeeze()
        except (TypeError, ValueError, OverflowError):
            raise WrongForm(
                f"The answer should be {expected}, but yours is of type {type(answer).__name__}, "
                "and cannot be read that way."
            ) from None
        if values.dtype.kind == "c" or not (np.abs(values) < 1e15).all():
            raise WrongForm(
                "Your answer holds NaN, infinity, or a huge or complex number. Look for a gap, a "
                "division by zero, the root of a negative number, or labels that do not line up."
            )
        if values.shape != wanted:
            swapped = " Are rows and columns swapped?" if values.shape == wanted[::-1] else ""
            raise WrongForm(
                f"The answer should be {expected}, but yours is "
                f"{_shape_in_words(values.shape)}.{swapped}"
            )
        return values.tolist()

    def same(self, answer: Any, other: Any) -> bool:
        return self._within(np.array(answer), np.array(other), self.tolerance)

    def near_miss(self, answer: Any, right: Any) -> str:
        given, wanted = np.array(answer), np.array(right)
        if given.ndim == 2 and given.T.shape == wanted.shape and self.same(given.T, wanted):
            return "Rows and columns are swapped: your table is the transpose of the answer."
        coarser = self.decimals - 1
        if self.decimals and np.allclose(given, given.round(coarser), rtol=0, atol=1e-12):  # noqa: SIM102
            if self._within(given, wanted, 10 * self.tolerance):
                return f"{TOO_COARSE} Give {counted(self.decimals, 'decimal')}."
        if given.ndim == 1 and self.same(np.sort(given), np.sort(wanted)):
            return "These are the right numbers in another order."
        return ""

    def _within(self, given: Array, wanted: Array, tolerance: float) -> bool:
        def close(gap: Array) -> Any:
            if self.period:
                gap = (gap + self.period / 2) % self.period - self.period / 2
            return np.atleast_1d(np.abs(gap) <= tolerance).all(axis=0)

        return bool(np.all(close(given - wanted) | (self.either_sign & close(given + wanted))))


@dataclass(frozen=True)
class Count(Numbers):
    decimals: int = 0

    def read(self, answer: Any, like: Any) -> Any:
        value = super().read(answer, like)
        if not np.array_equal(value, np.round(value)):
            raise WrongForm("The answer should be a whole number.")
        return np.array(value).astype(int).tolist()


def _plain(label: Any) -> str:
    if isinstance(label, float | np.floating) and float(label).is_integer():
        label = int(label)
    return " ".join(str(label).casefold().replace("_", " ").split()).rstrip(".")


@dataclass(frozen=True)
class Label:
    """One of some labels, whatever its capitals and spacing."""

    among: Sequence[Any]

    def read(self, answer: Any, like: Any) -> Any:
        if isinstance(answer, list | tuple | set | np.ndarray | pd.Index | pd.Series):
            items = np.ravel(list(answer) if isinstance(answer, set) else answer)
            answer = items[0] if len(items) == 1 else ...
        for label in self.among:
            if _plain(label) == _plain(answer):
                return label
        raise WrongForm(f"The answer should be one of these: {listing(self.among)}.")

    def same(self, answer: Any, other: Any) -> bool:
        return bool(answer == other)

    def near_miss(self, answer: Any, right: Any) -> str:
        return ""


@dataclass(frozen=True)
class YesNo(Label):
    among: Sequence[Any] = (True, False)

    def read(self, answer: Any, like: Any) -> Any:
        return super().read({"yes": True, "no": False}.get(_plain(answer), answer), like)


@dataclass(frozen=True)
class LabelSet(Label):
    """Any number of the labels, in any order."""

    def read(self, answer: Any, like: Any) -> Any:
        if isinstance(answer, pd.Series) and answer.dtype == bool:
            answer = answer.index[answer]
        if not isinstance(answer, list | tuple | set | range | np.ndarray | pd.Index | pd.Series):
            raise WrongForm("The answer should be a list of labels.")
        known = {_plain(label): label for label in self.among}
        chosen = {_plain(item) for item in answer}
        if not chosen <= set(known):
            raise WrongForm(f"Each item should be one of these: {listing(self.among)}.")
        return [label for key, label in known.items() if key in chosen]


class Partition:
    """A group for each row. How the groups are named does not matter."""

    def read(self, answer: Any, like: Any) -> Any:
        groups = np.asarray(in_order_of(like, answer), dtype=object)
        if groups.shape != np.shape(like):
            raise WrongForm(f"The answer should give one group for each of the {len(like)} rows.")
        return pd.factorize(pd.Series(groups).astype(str))[0].tolist()

    def same(self, answer: Any, other: Any) -> bool:
        return bool(answer == other)

    def near_miss(self, answer: Any, right: Any) -> str:
        return (
            ""
            if max(answer) == max(right)
            else f"Your answer has {counted(max(answer) + 1, 'group')}."
        )


class Several:
    """A tuple of answers, each of its own kind. The keywords name the parts."""

    def __init__(self, **parts: Kind) -> None:
        self.parts = parts

    def read(self, answer: Any, like: Any) -> Any:
        if isinstance(answer, pd.Series | pd.DataFrame | np.ndarray):
            answer = np.atleast_1d(np.squeeze(np.asarray(answer))).tolist()
        if not isinstance(answer, tuple | list) or len(answer) != len(self.parts):
            raise WrongForm(
                f"Give {len(self.parts)} things in this order: {', '.join(self.parts)}."
            )
        values = []
        for (name, kind), part, model in zip(self.parts.items(), answer, like, strict=True):
            try:
                values.append(kind.read(part, model))
            except WrongForm as problem:
                raise WrongForm(f"About {name}: {problem}") from None
        return values

    def same(self, answer: Any, other: Any) -> bool:
        return not self._differing(answer, other)

    def near_miss(self, answer: Any, right: Any) -> str:
        wrong = self._differing(answer, right)
        return (
            ""
            if len(wrong) == len(self.parts)
            else f"Partly right. Look again at {', '.join(wrong)}."
        )

    def _differing(self, answer: Any, other: Any) -> list[str]:
        parts = zip(self.parts.items(), answer, other, strict=True)
        return [name for (name, kind), one, two in parts if not kind.same(one, two)]
