import pytest

import lessons_lib as ll
from lessons_lib.data.locations import DATASETS


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("orange_juice", (6, 16)),
        ("height_weight", (200, 3)),
        ("air_pollution", (41, 7)),
        ("eye_and_hair_colour", (4, 5)),
        ("nci60", (64, 6831)),
        ("penguins", (344, 8)),
    ],
)
def test_shapes(name, shape):
    assert ll.load(name).shape == shape


def test_records_are_numbered_from_one():
    assert list(ll.load("height_weight").loc[12]) == ["F", 166, 57]


def test_unknown_name_lists_the_tables():
    with pytest.raises(ValueError, match="orange_juice"):
        ll.load("../juice")


def test_every_table_has_its_origin_stated():
    notes = (DATASETS / "README.md").read_text(encoding="utf-8")
    assert all(path.name in notes for path in DATASETS.glob("*.csv*"))
