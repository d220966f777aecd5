"""What is slow to prepare from a model's weights, kept between runs. No user's text goes here."""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from ecscript.errors import ModelError, first_line


def entry(key: str, suffix: str) -> Path:
    folder = platformdirs.user_cache_path("ecscript", appauthor=False)
    return folder / (hashlib.sha256(key.encode()).hexdigest()[:16] + suffix)


def key_of(weights: Path) -> str:
    """They are too large to digest."""
    return f"{weights.resolve()} {weights.stat().st_mtime_ns}"


def prepared(key: str, prepare: Callable[[Path], Path]) -> Path:
    """A folder that is whole or absent. `prepare` gets an empty one, and says which to keep."""
    target = entry(key, ".model")
    if target.exists():
        return target
    work = target.with_suffix(".partial")
    try:
        with FileLock(target.with_suffix(".lock")):
            if not target.exists():
                shutil.rmtree(work, ignore_errors=True)  # left by a kill
                work.mkdir()
                try:
                    prepare(work).replace(target)
                finally:
                    shutil.rmtree(work, ignore_errors=True)
    except (OSError, RuntimeError) as error:  # OpenVINO's own, for a full disk
        raise ModelError(
            f"Cannot prepare a model in {target.parent}: {first_line(error)}.\n"
            "Check that folder's permissions and free space."
        ) from error
    return target
