"""A pretrained model's files, from a folder or the model hub."""

from pathlib import Path

import huggingface_hub
from huggingface_hub import constants

from ecscript.errors import ModelError, first_line

__all__ = ["fetch", "huggingface_hub"]

# Mirrors tell their users to set this to decades, which overflows the client's socket wait.
constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)


def fetch(repository: str, name: str) -> Path:
    """From the cache if it is there, so that only the first use touches the network."""
    if Path(repository, name).is_file():
        return Path(repository, name)
    try:
        cached = huggingface_hub.try_to_load_from_cache(repository, name)
        return Path(
            cached if isinstance(cached, str) else huggingface_hub.hf_hub_download(repository, name)
        )
    except Exception as error:  # the hub's client, its transport and the disk each raise their own
        raise ModelError(
            f"Cannot download {repository}: {first_line(error)}.\n"
            "Check the network and free disk space."
        ) from error
