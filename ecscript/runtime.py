"""OpenVINO, imported so that it tells no one."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ecscript import cache

os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"  # the import itself would send an event
import openvino
import openvino.opset13 as ops
from openvino.op import Constant  # for large arrays, which `ops` would copy by way of a list

__all__ = ["Constant", "compiled", "openvino", "ops"]


def compiled(
    build: Callable[[], Any], config: dict[str, Any], weights: Path, *recipe: str | Path
) -> Any:
    """The graph is built only when `weights` or one of the small files in `recipe` is new."""

    def save(folder: Path) -> Path:
        openvino.save_model(build(), folder / "graph.xml", compress_to_fp16=False)
        return folder

    digests = [hashlib.sha256(Path(file).read_bytes()).hexdigest() for file in recipe]
    folder = cache.prepared(" ".join([cache.key_of(weights), *digests]), save)
    return openvino.compile_model(folder / "graph.xml", "CPU", config)
