"""A saved model's folder, of any kind. It holds JSON and safetensors, so that loading one runs no code."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from guardian_rte.errors import BadRequest, Failure
from guardian_rte.formats.conversion import drafted

FORMAT_VERSION = 1
MODEL = "model.json"
WEIGHTS = "weights.safetensors"
_OWN = {MODEL, WEIGHTS, "vectors.safetensors", "encoder"}


@contextmanager
def reading(folder: Path) -> Iterator[dict[str, Any]]:
    """Gives its description. Whatever then fails to load is reported as damage."""
    if not (folder / MODEL).is_file():
        raise Failure(f"{folder} is not a model: it has no {MODEL}. Name a folder that `guardian-rte train` wrote.")
    try:
        saved = json.loads((folder / MODEL).read_bytes())
        if saved["format_version"] > FORMAT_VERSION:
            raise Failure(f"{folder} was saved by a newer guardian-rte. Upgrade to use it.")
        yield saved
    except (ValueError, KeyError, TypeError, RuntimeError, FileNotFoundError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0][:200]
        raise Failure(f"The model in {folder} is damaged ({cause}). Train it again.") from None


def kind(folder: Path) -> str | None:
    """The name that it was trained under, if it is a model."""
    with suppress(Failure), reading(folder) as saved:
        return str(saved["model"])
    return None


def check_free(folder: Path) -> None:
    """An earlier model may be replaced, but nothing else."""
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else set()
    if folder.is_file() or (names and not (names <= _OWN and kind(folder))):
        raise BadRequest(f"{folder} exists, and holds something other than a model. Name a new folder.")
    if folder.resolve() == Path.cwd():
        raise BadRequest(
            "A model takes the place of its whole folder, so that cannot be the current one. Name another."
        )
    parent = next(parent for parent in folder.resolve().parents if parent.exists())
    if not (parent.is_dir() and os.access(parent, os.W_OK)):
        raise BadRequest(f"{folder} cannot be made, since {parent} is not a folder that you can write to.")


@contextmanager
def writing(folder: Path, name: str, **described: Any) -> Iterator[Path]:
    """Gives a draft for any other files, which takes the folder's place only on success."""
    check_free(folder)
    with drafted(folder) as draft:
        draft.mkdir()
        (draft / MODEL).write_text(json.dumps({"format_version": FORMAT_VERSION, "model": name} | described))
        yield draft
        for path in draft.glob("*.safetensors"):
            shutil.copymode(draft / MODEL, path)  # safetensors makes its files private.
        if folder.exists():
            folder.resolve().rename(draft.with_name(f"{draft.name}.old"))
