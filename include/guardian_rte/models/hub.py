"""Finding a model's files: in a folder, in the Hugging Face cache, or on the hub."""

import hashlib
import re
from functools import cache
from pathlib import Path

from guardian_rte.errors import Failure

_FILES = ["*.json", "model*.safetensors", "*.txt", "*.model"]
_PINNED = re.compile(r".+@[0-9a-f]{40}")


def unloadable(model: str, error: Exception) -> Failure:
    cause = str(error).strip().partition("\n")[0][:200]
    return Failure(
        f"The entailment model {model} cannot be loaded ({cause}). Nothing unchecked was published. Check the "
        "network, or set GUARDIAN_RTE_MODEL to a hub name or a folder with safetensors weights."
    )


@cache
def model_folder(model: str, *, download: bool = True) -> Path:
    """`model` is a folder, or a name on the hub with an optional `@revision`."""
    if (folder := Path(model).expanduser()).is_dir():
        return folder
    from huggingface_hub import snapshot_download

    name, _, revision = model.partition("@")
    try:
        # What is cached is used as it is, so that a new upload cannot change the dataset overnight.
        return Path(snapshot_download(name, revision=revision or None, allow_patterns=_FILES, local_files_only=True))
    except Exception as error:  # The hub's errors share no base class.
        if not download:
            raise unloadable(model, error) from None
    try:
        return Path(snapshot_download(name, revision=revision or None, allow_patterns=_FILES, ignore_patterns="*/*"))
    except Exception as error:
        raise unloadable(model, error) from None


@cache
def identity(model: str, *, download: bool = True) -> str:
    """A name that changes whenever the weights do."""
    if _PINNED.fullmatch(model):
        return model
    folder = model_folder(model, download=download)
    if not Path(model).expanduser().is_dir():
        return f"{model.partition('@')[0]}@{folder.name}"
    digest = hashlib.sha256()
    for path in sorted({path for pattern in _FILES for path in folder.glob(pattern)}):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return f"folder@{digest.hexdigest()[:40]}"
