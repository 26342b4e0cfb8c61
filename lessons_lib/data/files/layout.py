"""Finding the table among the cells: its header, and the titles and totals around it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.data.files.cells import Cells
from lessons_lib.data.messages import counted, listing

_TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average|合計|總計|平均):?", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[\d.,]*\d([eE][-+]?\d+)?")
Row = tuple[int, list[Any]]


@dataclass(frozen=True)
class Layout:
    """`lines` gives each row's number in the file. A column without a name has ""."""

    names: list[str]
    body: NDArray[np.object_]
    lines: list[int]
    notes: list[str]


def tidy(cell: Any) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else repr(cell)
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\u202f", " ").strip()


def _filled(row: list[Any]) -> list[int]:
    return [j for j, cell in enumerate(row) if tidy(cell)]


def find_table(cells: Cells, header: bool | None, as_text: bool) -> Layout:
    rows = [(line, row) for line, row in enumerate(cells.rows, 1) if any(map(tidy, row))]
    if not rows:
        raise ValueError("It is empty.")
    notes = []
    start = _header_position(rows)
    if start:
        notes.append(f"Skipped {counted(start, 'row')} above the table.")
    first = rows[start]
    if header is None and _looks_like_data(first[1]):
        raise ValueError(
            f"Row {first[0]} holds numbers where column names were expected. If they are names, "
            "pass header=True. If the table has no names, pass header=False."
        )
    body = rows[start + (header is not False) :]
    while len(body) > 1 and not as_text and _is_footer(body[-1], body[-2]):
        line, row = body.pop()
        notes.append(f"Left out row {line} ({tidy(row[_filled(row)[0]])!r}), a total or a note.")
    if not body:
        raise ValueError("It has column names, but no rows of data.")
    names = (
        [tidy(cell) for cell in first[1]]
        if header is not False
        else [f"column {j + 1}" for j in range(len(first[1]))]
    )
    if all(len(row) == len(names) + 1 for _, row in body) and any(tidy(row[-1]) for _, row in body):
        names.insert(0, "")  # R's write.table gives the row names no header
    grid = np.array([_fitted(row, len(names)) for row in body], dtype=object)
    used = [j for j, name in enumerate(names) if name or any(map(tidy, grid[:, j]))]
    names = [names[j] for j in used]
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise ValueError(
            f"Row {first[0]} repeats these column names: {listing(repeated)}. Give each column "
            "one name of its own, in one row."
        )
    return Layout(
        names,
        grid[:, used] if len(used) < grid.shape[1] else grid,
        [line for line, _ in body],
        notes,
    )


def _header_position(rows: list[Row]) -> int:
    """The first row that reaches across the table. Titles and export details are narrower."""
    sample = [_filled(row) for _, row in rows[:40]]
    usual = [
        j
        for j, count in Counter(j for row in sample for j in row).items()
        if 2 * count >= len(sample)
    ] or sample[-1]
    for position, filled in enumerate(sample):
        row = rows[position][1]
        without_row_names = len(row) > 1 and all(
            len(r) == len(row) + 1 for _, r in rows[position + 1 : 40]
        )
        if without_row_names or (
            len(set(usual) - set(filled) - {min(usual)}) <= len(usual) // 4
            and len(filled) >= min(2, len(usual) - 1)
        ):
            return position
    return 0


def _looks_like_data(row: list[Any]) -> bool:
    """Mostly numbers, and not a steady series such as years or wavelengths."""
    cells = [cell for cell in map(tidy, row) if cell]
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell)]
    if 2 * len(numbers) <= len(cells):
        return False
    labelled = not _NUMBER.fullmatch(tidy(row[0]))
    steps = np.diff([int(re.sub(r"\D", "", cell)) for cell in numbers])
    return not (labelled and len(steps) > 1 and steps[0] != 0 and (steps == steps[0]).all())


def _is_footer(last: Row, before: Row) -> bool:
    line, row = last
    filled = _filled(row)
    label = tidy(row[filled[0]])
    apart = line > before[0] + 1 or len(row) == 1
    return bool(_TOTAL.fullmatch(label)) or (
        len(filled) == 1 < len(before[1]) and apart and not _NUMBER.fullmatch(label)
    )


def _fitted(numbered: Row, width: int) -> list[Any]:
    line, row = numbered
    if len(row) < width or any(map(tidy, row[width:])):
        raise ValueError(
            f"Row {line} has {counted(len(row), 'cell')}, but the header has {width}. Look for a "
            'stray separator or quotation mark there, or name the separator, as in separator=";".'
        )
    return row[:width]
