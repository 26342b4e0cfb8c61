"""Spreadsheet cells in which text stays text."""

from typing import Any

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE


def put(sheet: Any, row: int, column: int, value: Any) -> Any:
    """openpyxl would store a string that starts with = as a formula."""
    if not isinstance(value, str):
        return sheet.cell(row, column, value)
    cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
    cell.data_type = "s"
    if value.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True
    return cell
