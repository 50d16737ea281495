"""Replaces a file whole or not at all."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write. It takes the place of `path` unless the block raises."""
    target = path.resolve()
    with TemporaryDirectory(prefix=_prefix(target), dir=target.parent) as folder:
        yield (draft := Path(folder, target.name))
        if target.exists():
            shutil.copymode(target, draft)
        _sync(draft)
        draft.replace(target)
    _sync(target.parent)  # or a power cut could undo the replacement


def discard_drafts(path: Path) -> None:
    """Remove those that a crash has left. Only the file's sole writer may."""
    target = path.resolve()
    for folder in target.parent.glob(f"{glob.escape(_prefix(target))}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _prefix(target: Path) -> str:
    return f".{target.name}.draft-"


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
