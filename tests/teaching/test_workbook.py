"""Nothing that the teacher types is ever lost."""

import errno
import shutil

import pytest
from openpyxl.comments import Comment

from tests.support import ROOT
from tests.teaching.classroom import Classroom


@pytest.fixture
def marked(room):
    room.hand_in("a.ipynb", room.sit("S1", text="First thoughts."))
    room.grade()
    room.mark_all_written(2, "Say <why>.")
    return room


def test_written_answers_are_listed_by_question_without_names(room):
    for student in ["S111", "S222"]:
        room.hand_in(f"{student}.ipynb", room.sit(student))
    room.grade()
    rows = room.rows("Written")
    assert [row["Question"] for row in rows] == [10, 10, 14, 14]
    assert "S111" not in str(rows)
    assert all("1 point" in row["Guide"] and "%" in row["True for this student"] for row in rows)


def test_typing_anywhere_survives_regrades_and_late_work(marked):
    with marked.editing() as book:
        book["Written"]["K1"], book["Written"]["K2"] = "Second marker", "agreed"
        book["Written"]["B2"].comment = Comment("Ask about this", "teacher")
        book.create_sheet("Mine")["A1"] = "=1+1"
        book["Marks"]["B2"] = 0.5
    for student in ["S0", "S2", "S3"]:
        marked.hand_in(f"{student}.ipynb", marked.sit(student))
    marked.grade()
    row = marked.grade()["S1"]
    assert (row["total"], row["status"]) == ("24", "final")
    assert [r["Answer"] for r in marked.rows("Written") if r["Second marker"]] == [
        "First thoughts."
    ]
    with marked.editing() as book:
        assert book["Mine"]["A1"].value == "=1+1"
        assert book["Marks as you edited it"]["B2"].value == 0.5
        assert [c.value for c in book["Written"]["B"] if c.comment] == ["First thoughts."]
        assert len(book.sheetnames) == 7
    assert "Say &lt;why&gt;." in (marked.folder / "feedback" / "S1.html").read_text(
        encoding="utf-8"
    )


def test_a_changed_answer_is_flagged_until_confirmed(marked):
    marked.hand_in("a.ipynb", marked.sit("S1", text="Second thoughts."))
    marked.grade()
    assert marked.grade()["S1"]["total"] == ""
    assert all(
        row["Mark"] == 2 and "First thoughts." in row["Changed"] for row in marked.rows("Written")
    )
    with marked.editing() as book:
        book["Written"]["H2"] = book["Written"]["H3"] = None
    assert marked.grade()["S1"]["total"] == "24"


def test_marks_outlast_a_missing_file_and_a_corrected_id(marked):
    original = (marked.inbox / "a.ipynb").read_bytes()
    marked.hand_in("a.ipynb", marked.sit("S2"))
    assert "S1" not in marked.grade()
    marked.hand_in("a.ipynb", original)
    marked.override(["correct ID", "s1", None, "007", "Mistyped"])
    assert marked.grade()["007"]["total"] == "24"
    assert [path.name for path in (marked.folder / "feedback").iterdir()] == ["007.html"]


def test_overrides(marked):
    marked.override(
        ["mark", "S1", 1, "0,5", "Read off the slider"],
        ["penalty", "S1", None, 3, "Late"],
        ["void", None, "Q2", None, "Not taught"],
    )
    row = marked.grade()["S1"]
    assert (row["Q1"], row["Q2"], row["total"], row["out_of"]) == ("0.5", "", "17.5", "25")
    marked.hand_in("a.ipynb", marked.sit("S1", {"theta": lambda _: 3}, text="First thoughts."))
    assert marked.grade()["S1"]["status"] == "not final: a flag to check"
    assert "changed since you overrode" in marked.flags()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["mark", "S9", 1, 1, "x"], "IDs) 'S9'"),
        (["mark", "S1", 1, 3, "x"], "at most 2"),
        (["mark", "S1", 99, 1, "x"], "1 to 14"),
        (["penalty", "S1", None, 1, None], "reason"),
        (["bonus", "S1", None, 1, "x"], "action"),
        (["use file", "b.ipynb", None, None, "x"], "no file"),
    ],
)
def test_a_faulty_override_is_named_and_changes_nothing(marked, row, message, capsys):
    marked.override(row)
    before = (marked.folder / "marks.xlsx").read_bytes()
    assert marked.run() == 1
    assert message in capsys.readouterr().err
    assert (marked.folder / "marks.xlsx").read_bytes() == before


@pytest.mark.parametrize(
    ("target", "failure"),
    [
        ("os.fsync", OSError(errno.ENOSPC, "No space left")),
        ("os.fsync", KeyboardInterrupt()),
        ("pathlib.Path.replace", PermissionError()),
    ],
)
def test_a_failure_while_saving_loses_nothing(marked, monkeypatch, target, failure):
    def fail(*_):
        raise failure

    with monkeypatch.context() as patched:
        patched.setattr(target, fail)
        assert marked.run() != 0
    assert marked.grade()["S1"]["total"] == "24"


def test_an_open_or_damaged_workbook_is_left_alone(marked, capsys):
    lock = marked.folder / "~$marks.xlsx"
    lock.touch()
    assert marked.run() == 1
    assert "Save and close" in capsys.readouterr().err
    lock.unlink()
    (marked.folder / "marks.xlsx").write_text("damaged")
    assert marked.run() == 1
    assert (marked.folder / "marks.xlsx").read_text() == "damaged"


@pytest.mark.parametrize("practical", ["tasting_panel", "plant_biomarkers"])
def test_files_stored_in_format_1_still_open(tmp_path, practical):
    """Never remake these files. They also pin each study and its answers across machines."""
    shutil.copytree(ROOT / "tests/teaching/format_1" / practical, tmp_path, dirs_exist_ok=True)
    row = Classroom(tmp_path, practical).grade()["S1"]
    assert (row["total"], row["status"]) == ("23", "final")


def test_a_partial_sort_is_caught(room, capsys):
    for student in ["S1", "S2"]:
        room.hand_in(f"{student}.ipynb", room.sit(student, text=f"By {student}."))
    room.grade()
    with room.editing() as book:
        sheet = book["Written"]
        sheet["B2"], sheet["B3"] = sheet["B3"].value, sheet["B2"].value
    assert room.run() == 1
    assert "only part of the sheet was sorted" in capsys.readouterr().err


def test_a_comment_follows_its_answer_when_an_id_is_corrected(marked):
    marked.hand_in("late.ipynb", marked.sit("S1", text="The real S1."))
    marked.override(["correct ID", "a.ipynb", None, "S2", "Typed a classmate's ID"])
    rows = marked.grade()
    assert (rows["S2"]["total"], rows["S1"]["Q10"]) == ("24", "")
    assert "why" not in (marked.folder / "feedback" / "S1.html").read_text(encoding="utf-8")


def test_new_points_or_late_work_hold_a_typed_mark(marked):
    marked.hand_in("b.ipynb", b"")
    marked.override(
        ["correct ID", "b.ipynb", None, "S2", "By its name"], ["mark", "S2", "total", 0, "Empty"]
    )
    marked.grade()
    marked.hand_in("b.ipynb", marked.sit("S2"))
    settings = marked.folder / "assignment.toml"
    settings.write_text(settings.read_text().replace("reading = 3", "reading = 6"))
    assert [row["total"] for row in marked.grade().values()] == ["", ""]


def test_a_formula_moves_with_its_row(marked):
    with marked.editing() as book:
        book["Written"]["K1"], book["Written"]["K3"] = "Share", "=C3/D3"
    marked.hand_in("b.ipynb", marked.sit("S2"))
    marked.grade()
    ((number, formula),) = [
        (i, r["Share"]) for i, r in enumerate(marked.rows("Written"), 2) if r["Share"]
    ]
    assert number > 3
    assert formula == f"=C{number}/D{number}"
