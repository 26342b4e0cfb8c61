"""From columns of cells to numbers or text, with one decimal mark for the whole file."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lessons_lib.data.files.cells import tidy
from lessons_lib.data.messages import first_few
from lessons_lib.data.spoilt_numbers import mostly_numbers

Column = NDArray[np.object_]
MISSING = frozenset(["", ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"])

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2212: ord("-")}
_PLAIN = {".": re.compile(r"[-+\d.eE\n]*", re.ASCII), ",": re.compile(r"[-+\d,eE\n]*", re.ASCII)}
_CODE = re.compile(r"^(0\d+|\d{16,})$", re.MULTILINE)
_NUMBER = {
    mark: re.compile(
        (
            rf"[-+]?((\d+|[1-9]\d{{0,2}}([ "
            rf"'{group}]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?|[-+]?inf(inity)?"
        ),
        re.IGNORECASE,
    )
    for mark, group in [(".", ","), (",", ".")]
}


def _clean(cell: str) -> str:
    return tidy(cell).translate(_NARROW)


def decimal_mark(body: Column, separator: str) -> str:
    """By numbers that can be read in only one way, as 1,5 can and 1,500 cannot."""
    sample = body[:: body.size // 50_000 + 1].ravel()
    votes, doubtful = dict.fromkeys(".,", 0), []
    cells = {_clean(cell) for cell in sample if isinstance(cell, str)}
    # 1.250 beside 980 may well be over a thousand, unless commas separate the cells.
    hundreds = separator != "," and any(re.fullmatch(r"\d{3}", cell) for cell in cells)
    for cell in cells:
        fits = [mark for mark in ".," if _NUMBER[mark].fullmatch(cell)]
        if len(fits) == 1:
            votes[fits[0]] += 1
        elif fits and ("," in cell or ("." in cell and (separator == ";" or hundreds))):
            doubtful.append(cell)
    if doubtful and votes["."] == votes[","]:
        raise ValueError(
            f"In {min(doubtful)!r}, the mark could be a decimal mark or could separate thousands. "
            'Say which is the decimal mark: decimal="," or decimal=".".'
        )
    return "," if votes[","] > votes["."] else "."


def as_text(column: Column, missing: Collection[str]) -> Any:
    words = {cell: _clean(cell) for cell in set(column)}
    return pd.array([None if words[cell] in missing else words[cell] for cell in column], "str")


def convert(
    column: Column, name: str, lines: list[int], mark: str, missing: Collection[str]
) -> Any:
    """Numbers if the column holds numbers, codes such as 007 as categories, and else text."""
    try:
        joined = "\n".join(column)
    except TypeError:
        joined = "\n".join(cell for cell in column if isinstance(cell, str))
    else:
        if not re.search(r"[.,]\d", joined) and _CODE.search(joined):
            return pd.Categorical(as_text(column, missing))
        if _PLAIN[mark].fullmatch(joined):
            plain = [cell or "nan" for cell in joined.replace(",", ".").split("\n")]
            with suppress(ValueError):  # a date, perhaps: look at the cells one by one
                return _narrowest(np.array(plain, float).reshape(len(column)))
    values = {cell: _number(cell, mark, missing) for cell in set(column)}
    spoilt = [i for i, cell in enumerate(column) if values[cell] is None]
    if not spoilt:
        return _narrowest(np.array([values[cell] for cell in column], float))
    text = as_text(column, missing)
    if not mostly_numbers(pd.Series(text).dropna()):
        return text
    cells = first_few((f"{text[i]!r} in row {lines[i]}" for i in spoilt), len(spoilt))
    raise ValueError(
        f"Column {name!r} holds numbers, but also: {cells}. Correct the file so that each cell "
        f"holds a bare number with the decimal mark {mark!r}, and units only in the header. "
        f"If such a cell means that there is no value, pass missing_values=[{text[spoilt[0]]!r}]. "
        f"If the column names groups, pass text_columns=[{name!r}]."
    )


def _number(cell: Any, mark: str, missing: Collection[str]) -> float | None:
    text = _clean(cell)
    if text in missing:
        return np.nan
    if isinstance(cell, float):
        return cell
    if not _NUMBER[mark].fullmatch(text):
        return None
    return float(re.sub(r"[ ',]" if mark == "." else r"[ '.]", "", text).replace(",", "."))


def _narrowest(values: NDArray[np.float64]) -> NDArray[Any]:
    whole = (np.abs(values) < 2**53).all() and (values == values.round()).all()
    return values.astype(np.int64) if whole else values
