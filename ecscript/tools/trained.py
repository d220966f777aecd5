"""The trained models that ship in `weights/`, each loaded once."""

import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ecscript.errors import ModelError

if TYPE_CHECKING:
    from ecscript.tools.encoder import Encoder

FOLDER = Path(__file__).parent / "weights"

_loading = threading.Lock()


def encoder(weights: Path, otherwise: str = "") -> Encoder:
    """`otherwise` is what the user can do if its base model cannot be downloaded."""
    try:
        with _loading:
            return _loaded(weights)
    except ModelError as error:
        if otherwise:
            error.args = (f"{str(error).rstrip('.')}, or {otherwise}.",)
        raise


@cache
def _loaded(weights: Path) -> Encoder:
    from ecscript.tools.encoder import Encoder  # slow to import

    return Encoder(weights)
