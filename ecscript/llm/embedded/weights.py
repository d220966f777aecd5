"""Find, download or build the GGUF file or OpenVINO folder behind a `local:` model name."""

import json
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ecscript import cache
from ecscript.errors import InputError, ModelError, first_line
from ecscript.hub import huggingface_hub

CHECKPOINT_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
# The kinds that OpenVINO reads, in order of preference.
QUANTISATIONS = ("q4_k_m", "q8_0", "q4_0", "f16")


def model_path(source: str) -> Path:
    """`source` is a GGUF file, a folder, `owner/repo`, or `owner/repo/file.gguf`."""
    path = Path(source).expanduser()
    if path.is_file():
        with path.open("rb") as file:
            if path.suffix != ".gguf" or file.read(4) != b"GGUF":
                raise InputError(f"{path} is not a GGUF model. Name a .gguf file.")
        return path
    if path.is_dir():
        name = _preferred([file.name for file in path.iterdir()])
        return model_path(str(path / name)) if name else _converted(path)
    owner, _, rest = source.partition("/")
    repository, _, name = rest.partition("/")
    if not owner.strip(".~") or not repository or repository.endswith(".gguf"):
        raise InputError(f"There is no model at {source!r}. Name a GGUF file or owner/repository.")
    try:
        return _from_hub(f"{owner}/{repository}", name)
    except InputError:
        raise
    except Exception as error:  # the hub's client, its transport and the disk each raise their own
        raise ModelError(
            f"Cannot get the model {source}: {first_line(error)}.\n"
            "Check its name, the network and free disk space, then run again."
        ) from error


def _from_hub(repository: str, name: str | None) -> Path:
    # A note of what was fetched lets later runs start without touching the network.
    note = cache.entry(f"{repository}/{name}", ".txt")
    if note.is_file() and (known := Path(note.read_text("utf-8"))).exists():
        return known
    name = name or _preferred(huggingface_hub.list_repo_files(repository))
    if name:
        file = Path(huggingface_hub.hf_hub_download(repository, name))
    else:
        _require_smollm(Path(huggingface_hub.hf_hub_download(repository, "config.json")))
        folder = huggingface_hub.snapshot_download(repository, allow_patterns=CHECKPOINT_FILES)
        file = _converted(Path(folder))
    note.parent.mkdir(parents=True, exist_ok=True)
    note.write_text(str(file), "utf-8")
    return file


def _preferred(names: list[str]) -> str | None:
    whole = [name for name in sorted(names) if name.endswith(".gguf") and "-of-" not in name]
    return next(
        (name for kind in QUANTISATIONS for name in whole if kind in name.lower()), None
    ) or (next(iter(whole), None))


def _converted(checkpoint: Path) -> Path:
    if missing := [name for name in CHECKPOINT_FILES if not (checkpoint / name).is_file()]:
        raise InputError(f"{checkpoint} has no GGUF file and no {missing[0]}. Name a GGUF model.")
    _require_smollm(checkpoint / "config.json")
    key = cache.key_of(checkpoint / "model.safetensors")
    target = cache.prepared(key, partial(_prepare, checkpoint))
    return next(target.glob("*.gguf"), target)


def _prepare(checkpoint: Path, work: Path) -> Path:
    from ecscript.llm.embedded import convert, integer  # slow, and needed only once

    with _progress("Preparing the model (once)") as advance:
        (work / "plain").mkdir()
        convert.convert(checkpoint, file := work / "plain" / "model.gguf", advance)
    if platform.machine().lower() not in ("x86_64", "amd64"):  # the gain is measured only there
        return file.parent
    with _progress("Making it quicker (once)") as advance:
        integer.rewrite(file, work / "integer", advance)
    return work / "integer"


@contextmanager
def _progress(title: str) -> Iterator[Callable[[int, int], None]]:
    with tqdm(desc=title, unit=" tensors", mininterval=1) as bar:

        def advance(_done: int, total: int) -> None:
            bar.total = total
            bar.update()

        yield advance


def _require_smollm(config_file: Path) -> None:
    config = json.loads(config_file.read_bytes())
    if (config.get("model_type"), config.get("vocab_size")) != ("llama", 49152):
        raise InputError(
            "Only SmolLM2 models are converted from safetensors. Name this model's GGUF "
            "repository or file."
        )
