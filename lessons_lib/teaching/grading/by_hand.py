"""The Written and Flags sheets, whose rows are ours but whose yellow cells are the teacher's."""

from dataclasses import dataclass

from lessons_lib.exercises.practicals.definition import Written
from lessons_lib.teaching.assignments.identity import digest
from lessons_lib.teaching.assignments.settings import Assignment
from lessons_lib.teaching.grading.overrides import as_points, text_of
from lessons_lib.teaching.grading.students import Student
from lessons_lib.teaching.grading.workbook import Row, Workbook

_WRITTEN = {
    "Question": 9,
    "Answer": 65,
    "Mark": 7,
    "Out of": 7,
    "Comment": 30,
    "Guide": 40,
    "True for this student": 55,
    "Changed": 30,
    "Key": 0,
    "Version": 0,
}
_TYPED = ("Mark", "Comment", "Changed")
_CHECKED = "Checked (type what you found)"
_FLAGS = {"Student": 16, "Flag": 90, _CHECKED: 40, "Key": 0}
_GONE = "This answer no longer counts. The row is kept because you typed in it."


@dataclass(frozen=True)
class WrittenMark:
    """`points` is None until the answer, as it now stands, has been marked."""

    points: float | None
    comment: str = ""
    changed: bool = False


def _has_typing(row: Row, ours: list[str]) -> bool:
    return any(value is not None for name, value in row.items() if name not in ours)


def merge_written(
    book: Workbook, assignment: Assignment, students: list[Student]
) -> dict[tuple[str, str], WrittenMark]:
    """Rewrite the sheet for the answers that now count, and return the marks typed for them."""
    stored = book.read("Written", [*_TYPED, "Answer", "Key", "Version"])
    keys = [row["Key"] for _, row in stored if row["Key"]]
    if len(set(keys)) < len(keys):
        raise ValueError(
            "A row of the sheet Written has been copied. Delete the copy, so that each answer has "
            "one mark."
        )
    earlier = {row["Key"] or number: (number, row) for number, row in stored}
    wanted = {
        "k" + digest(assignment.code, student.id, question.name): (
            number,
            question,
            student.id,
            student.counted,
        )
        for number, question in enumerate(assignment.questions, 1)
        for student in students
        if isinstance(question, Written)
        and student.counted
        and student.counted.answers[question.name]
    }
    # A corrected ID changes a row's key, but not its answer.
    unclaimed = {row["Version"]: key for key, (_, row) in earlier.items() if key not in wanted}
    rows, marks = [], {}
    for key, (number, question, student, submission) in sorted(
        wanted.items(), key=lambda item: (item[1][0], item[0])
    ):
        version = f"v{digest(question.name, submission.answer_digest(question.name))}"
        line, row = earlier.pop(key if key in earlier else unclaimed.pop(version, None), (0, {}))
        if row.get("Changed") == _GONE:
            row["Changed"] = None
        if row.get("Mark") is not None and row["Version"] != version:
            row["Changed"] = row["Changed"] or (
                "Changed since you marked it. Check the mark, then empty this cell. It was: "
                f"{row['Answer']}"
            )
        try:
            points = None if row.get("Mark") is None else as_points(row["Mark"], question.points)
        except ValueError as error:
            raise ValueError(f"Row {line} of the sheet Written: {error}") from None
        changed = bool(row.get("Changed"))
        marks[student, question.name] = WrittenMark(
            None if changed else points, text_of(row.get("Comment")), changed
        )
        rows.append(
            row
            | {
                "Question": number,
                "Answer": submission.answers[question.name],
                "Out of": question.points,
                "Guide": "\n".join([question.title, *map(str, question.guide)]),
                "True for this student": submission.truths[question.name],
                "Key": key,
                "Version": version,
            }
        )
    ours = [name for name in _WRITTEN if name not in ("Mark", "Comment")]
    rows += [
        row | {"Changed": row["Changed"] or _GONE}
        for _, row in earlier.values()
        if not row["Key"] or _has_typing(row, ours)
    ]
    book.write("Written", _WRITTEN, rows, yours=("Mark", "Comment"))
    return marks


def merge_flags(book: Workbook, flags: list[tuple[str, str]]) -> set[tuple[str, str]]:
    """Rewrite the sheet, and return the flags that the teacher has not yet checked."""
    earlier = {
        row["Key"] or number: row for number, row in book.read("Flags", [_CHECKED, "Flag", "Key"])
    }
    rows, unchecked = [], set()
    for student, flag in flags:
        key = "k" + digest(student, flag)
        rows.append(earlier.pop(key, {}) | {"Student": student, "Flag": flag, "Key": key})
        if rows[-1].get(_CHECKED) is None:
            unchecked.add((student, flag))
    for row in earlier.values():
        if not row["Key"] or _has_typing(row, ["Student", "Flag", "Key"]):
            rows.append(
                row
                | {
                    "Flag": "No longer applies: "
                    + text_of(row["Flag"]).removeprefix("No longer applies: ")
                }
            )
    book.write("Flags", _FLAGS, rows, yours=(_CHECKED,))
    return unchecked
