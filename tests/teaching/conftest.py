import pytest

from tests.teaching.classroom import Classroom


@pytest.fixture
def room(tmp_path, monkeypatch):
    """An assignment of the tasting panel, with a fixed code so that its studies are too."""
    monkeypatch.setattr("secrets.token_hex", lambda _: "0123456789ab")
    return Classroom(tmp_path)
