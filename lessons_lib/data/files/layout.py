"""Finding the table among the cells: its header, and the titles and totals around it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.data.files.cells import Cells, tidy
from lessons_lib.data.messages import counted, listing

SUMMARY = r"(grand |sub)?totals?|sum|mean|median|s\.?d\.?|std?\.? ?dev\.?|sem|合計|總計|平均|標準差"
_FOOTER = re.compile(
    rf"({SUMMARY}|average|avg|se|cv|n|count|min|max|minimum|maximum):?", re.IGNORECASE
)
_NUMBER = re.compile(r"[-+]?[\d.,]*\d([eE][-+]?\d+)?")
Row = tuple[int, Sequence[Any]]


@dataclass(frozen=True)
class Layout:
    """`lines` gives each row's number in the file. A column without a name has ""."""

    names: list[str]
    body: NDArray[np.object_]
    lines: list[int]
    notes: list[str]


def _filled(row: Sequence[Any]) -> list[int]:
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
    numeric_names = (
        _numbers_as_names(first[1], rows[start + 1 : start + 40]) if header is None else "no"
    )
    if numeric_names == "series":
        notes.append(f"The numbers in row {first[0]} were taken as column names.")
    elif numeric_names == "unclear":
        raise ValueError(
            f"Row {first[0]} holds numbers where column names were expected. If they are names, "
            "pass header=True. If the table has no names, pass header=False."
        )
    body = rows[start + (header is not False) :]
    if footer := 0 if as_text else _footer_length(body):
        labels = [tidy(row[_filled(row)[0]]) for _, row in body[-footer:]]
        notes.append(f"Left out the summaries or notes below the table: {listing(labels)}.")
        body = body[:-footer]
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
    last_named = max((j for j, name in enumerate(names) if name), default=0)
    beyond = [j for j in used if j > last_named]
    if beyond and beyond[0] - 1 not in used:
        notes.append(
            f"Left out {counted(len(beyond), 'unnamed column')} to the right of the table."
        )
        used = used[: -len(beyond)]
    names = [names[j] for j in used]
    if "" in names[1:]:
        notes.append("A column without a name is called by its position.")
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


def _value(cell: Any) -> float | None:
    text = tidy(cell).replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) and text.count(".") < 2 else None


def _numbers_as_names(first: Sequence[Any], below: list[Row]) -> str:
    """ "no"; "series" for years or wavelengths, in order and unlike the values; else "unclear"."""
    columns = [
        j
        for j in range(len(first))
        if any(j < len(row) and _value(row[j]) is not None for _, row in below)
    ]
    names = {j: value for j in columns if (value := _value(first[j])) is not None}
    if 2 * len(names) <= len(columns):
        return "no"
    steps = np.diff(list(names.values()))
    values = [
        v for _, row in below for j in names if j < len(row) and (v := _value(row[j])) is not None
    ]
    in_order = len(steps) and ((steps > 0).all() or (steps < 0).all())
    years = all(name.is_integer() and 1800 < name < 2200 for name in names.values())
    apart = years or min(names.values()) > 2 * max(values) or max(names.values()) < min(values) / 2
    return "series" if in_order and apart and 0 not in names else "unclear"


def _footer_length(body: list[Row]) -> int:
    """How many last rows are notes, or summaries such as Mean and SD."""
    kept = len(body)
    while kept > 1:
        (line, row), (line_before, before) = body[kept - 1], body[kept - 2]
        first, *others = _filled(row)
        label = tidy(row[first])
        note = (
            not others
            and len(before) > 1
            and (line > line_before + 1 or len(row) == 1)
            and _value(label) is None
        )
        if not note and not _FOOTER.fullmatch(label):
            break
        kept -= 1
    if kept == len(body):
        return 0
    labels = [tidy(row[_filled(row)[0]]) for _, row in body[kept:]]
    # "average" may be a grade and N a nucleotide. A summary is named once, and in full.
    seen = {tidy(row[_filled(row)[0]]) for _, row in body[:kept][:2000]}
    real = (
        len(set(labels)) < len(labels)
        or seen & set(labels)
        or all(len(label) < 3 and label.isascii() for label in labels)
    )
    return 0 if real else len(body) - kept


def _fitted(numbered: Row, width: int) -> Sequence[Any]:
    line, row = numbered
    if len(row) < width or any(map(tidy, row[width:])):
        raise ValueError(
            f"Row {line} has {counted(len(row), 'cell')}, but the header has {width}. Look for a "
            'stray separator or quotation mark there, or name the separator, as in separator=";".'
        )
    return row[:width]
