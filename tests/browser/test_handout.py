from playwright.sync_api import expect

from tests.browser.lab import Notebook, course_server
from tests.teaching.classroom import Classroom


def test_a_handout_is_filled_in_saved_and_graded(page, tmp_path):
    room = Classroom(tmp_path, "plant_biomarkers")
    desk = tmp_path / "desk"
    desk.mkdir()
    (desk / "handout.ipynb").write_bytes((room.folder / "handout.ipynb").read_bytes())
    with course_server(tmp_path, "start", desk) as address:
        handout = Notebook(page, address, "handout.ipynb")
        first = "".join(room.handout["cells"][0]["source"]).replace('""', '"9007199254740993 "', 1)
        expect(handout.retype("student_id", first)).to_contain_text("study of 9007199254740993.")
        handout.run_all()
        for name, answer, shown in [
            ("correlations", "plant.corr()", "Recorded: [[1, "),
            ("matrix_rows", "[4, 4]", "Recorded: [4, 4]"),
            ("pc1_without", "float('nan')", "Not recorded"),
        ]:
            expect(
                handout.retype(f"ex.{name}.answer", f"ex.{name}.answer({answer})")
            ).to_contain_text(shown)
        handout.retype("Your answer to question 14", "Ten specimens are near zero.")
        handout.command("docmanager:save")
        report = handout.retype("ex.check_saved", "ex.check_saved()")
        expect(report).to_contain_text("3 of 14 answers")
        expect(report).to_contain_text("Question 13: MISSING")
    room.hand_in("handout.ipynb", (desk / "handout.ipynb").read_bytes())
    row = room.grade()["9007199254740993"]
    assert (row["Q2"], row["Q3"], row["status"]) == (
        "1",
        "0",
        "not final: 1 written answer to mark",
    )
    assert room.rows("Written")[0]["Answer"] == "Ten specimens are near zero."
