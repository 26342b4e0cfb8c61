import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lessons_lib as ll
from tests.support import small_table


def test_tables_figures_and_report(tmp_path):
    table = (
        small_table()
        .set_axis(["=1+1", "{=2}", "007", "<script>", "http://x"])
        .set_axis(["cost $ (US$)", "<b>"], axis=1)
    )
    table["=kind"] = list("aabbb")
    folder = ll.export(
        ll.pca(table), tmp_path / "résultats", groups=[1, 1, 2, 2, 2], method="Mine."
    )
    sheets = pd.read_excel(
        folder / "results.xlsx", sheet_name=None, engine="openpyxl", index_col=0, dtype={0: str}
    )
    assert_allclose(sheets["Eigenvalues"]["eigenvalue"], [1.8, 0.2])
    assert list(sheets["Row coordinates"].index) == list(table.index)
    assert list(sheets["Row coordinates"]["group"]) == [1, 1, 2, 2, 2]
    book = openpyxl.load_workbook(folder / "results.xlsx")
    assert not [
        c
        for sheet in book
        for row in sheet.iter_rows()
        for c in row
        if c.data_type == "f" or c.hyperlink
    ]
    assert (
        {path.stem for path in folder.glob("*.svg")}
        == {path.stem for path in folder.glob("*.png")}
        >= {"scree", "scores", "circle"}
    )
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "standardised (correlation matrix), with divisor n" in page and "Mine." in page
    assert "<script>" not in page and "<b>" not in page
    assert page.count("src=") == page.count('src="data:image/png') == 6


def test_never_overwrites_and_lists_every_dropped_row(tmp_path):
    penguins = ll.load("penguins")[["bill_depth_mm"]]
    penguins.iloc[:20] = float("nan")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "report.html").write_text("mine")
    folder = ll.export(ll.pca(penguins, missing="drop"), tmp_path / "out")
    assert (folder.name, (tmp_path / "out" / "report.html").read_text()) == ("out_2", "mine")
    assert len(pd.read_excel(folder / "results.xlsx", "Dropped rows", engine="openpyxl")) == 21


def test_bad_groups_leave_nothing_behind(tmp_path):
    with pytest.raises(ValueError, match="groups must give one group"):
        ll.export(ll.pca(small_table()), tmp_path / "out", groups=[1])
    assert not list(tmp_path.iterdir())
