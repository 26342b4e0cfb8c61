"""A result as a workbook or a page."""
