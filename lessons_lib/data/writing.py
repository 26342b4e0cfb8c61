"""Writing files so that an interruption or a full disk loses nothing."""

import os
import tempfile
from pathlib import Path


def write_new(path: Path, content: bytes) -> bool:
    """Create the file, unless something is already there. Says whether it did."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    return True


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step: it holds either the old content or all of the new."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as scratch:
        draft = Path(scratch, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def write_beside(path: Path, content: bytes) -> Path:
    """Under this name or, if that holds something else, under the first free numbered one."""
    stem, dot, endings = path.name.partition(".")
    target, number = path, 1
    while not write_new(target, content) and target.read_bytes() != content:
        number += 1
        target = path.with_name(f"{stem}_{number}{dot}{endings}")
    return target
