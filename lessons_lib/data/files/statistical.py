"""Stata and SPSS files."""

from pathlib import Path

import pandas as pd
import pyreadstat

from lessons_lib.data.limits import require_size
from lessons_lib.data.messages import listing


def read_statistical(path: Path) -> tuple[pd.DataFrame, list[str]]:
    """A column whose values all have labels becomes a category. Others keep their numbers."""
    stata = path.suffix.lower() == ".dta"
    read = pyreadstat.read_dta if stata else pyreadstat.read_sav
    program = "Stata" if stata else "SPSS"
    try:
        about = read(str(path), metadataonly=True)[1]
        require_size(about.number_rows or 0, about.number_columns or 0)
        table = pd.DataFrame(read(str(path))[0])
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise ValueError(f"It cannot be opened as a {program} file ({error}).") from None
    notes, partly = [f"Read as a {program} file."], []
    for name, labels in about.variable_value_labels.items():
        if table[name].dropna().isin(labels).all():
            table[name] = table[name].map(labels).astype("category")
        else:
            partly.append(name)
    if partly:
        notes.append(
            f"Only some values of {listing(partly)} have labels, so the numbers are kept. Check "
            "for codes that mean missing."
        )
    return table.replace("", None).infer_objects(), notes
