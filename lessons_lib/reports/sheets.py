"""Spreadsheets in which text stays text."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import xlsxwriter


def write_tables(path: Path, tables: Mapping[str, pd.DataFrame]) -> None:
    """One sheet for each table, streamed row by row so that a large one needs little memory."""
    options = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(path, options) as book:
        bold = book.add_format({"bold": True})
        for name, table in tables.items():
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            levels = table.index.nlevels
            sheet.set_column(0, levels - 1, 24)
            sheet.set_column(levels, levels + table.shape[1], 16)
            sheet.freeze_panes(1, levels)
            sheet.write_row(
                0, 0, [str(label or "") for label in [*table.index.names, *table.columns]], bold
            )
            for row, (label, *cells) in enumerate(table.itertuples(name=None), 1):
                sheet.write_row(
                    row, 0, [*map(_cell, label if levels > 1 else [label]), *map(_cell, cells)]
                )


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return value if value == value else None
    return value if isinstance(value, int) else str(value)
