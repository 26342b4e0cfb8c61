"""Spreadsheets in which text stays text."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import xlsxwriter
from tqdm import tqdm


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
            rows = table.reset_index(allow_duplicates=True).itertuples(index=False, name=None)
            for row, cells in enumerate(tqdm(rows, name, len(table), delay=2, leave=False), 1):
                for column, value in enumerate(cells):
                    if isinstance(value, bool) or not isinstance(value, (int, float)):
                        sheet.write_string(row, column, str(value))
                    elif value == value:
                        sheet.write_number(row, column, value)
