"""A model's folder: JSON and safetensors, so that loading one runs no code."""

import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_model, save_model

from guardian_rte.classifiers.base import Classifier
from guardian_rte.classifiers.options import MODELS, Options
from guardian_rte.errors import BadRequest, Failure
from guardian_rte.formats.conversion import drafted

FORMAT_VERSION = 1
MODEL = "model.json"
WEIGHTS = "weights.safetensors"
_OWN = {MODEL, WEIGHTS, "vectors.safetensors", "encoder"}


def new(name: str, labels: list[str], options: Options) -> Classifier:
    classifier: Classifier = resolve_name(f"{__package__}.{MODELS[name][0]}")(labels, options)
    return classifier


def check_free(folder: Path) -> None:
    """An earlier model may be replaced, but nothing else."""
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else set()
    if folder.is_file() or (names and not {MODEL, WEIGHTS} <= names <= _OWN):
        raise BadRequest(f"{folder} exists, and holds something other than a model. Name a new folder.")


def save(folder: Path, name: str, classifier: Classifier, training: dict[str, Any]) -> None:
    check_free(folder)
    # The model carries the vectors themselves, so where they were is nobody else's business.
    options = replace(classifier.options, vectors=classifier.options.vectors and Path(classifier.options.vectors).name)
    described = {
        "format_version": FORMAT_VERSION,
        "model": name,
        "labels": classifier.labels,
        "options": asdict(options),
    }
    with drafted(folder) as draft:
        draft.mkdir()
        (draft / MODEL).write_text(json.dumps(described | {"training": training, "state": classifier.state}))
        save_model(classifier, str(draft / WEIGHTS))
        classifier.save_files(draft)
        for path in draft.glob("*.safetensors"):
            shutil.copymode(draft / MODEL, path)  # safetensors makes its files private.
        if folder.exists():
            folder.resolve().rename(draft.with_name(f"{draft.name}.old"))


def load(folder: Path) -> tuple[str, Classifier, dict[str, Any]]:
    if not (folder / MODEL).is_file():
        raise Failure(f"{folder} is not a model: it has no {MODEL}. Name a folder that `guardian-rte train` wrote.")
    try:
        saved = json.loads((folder / MODEL).read_bytes())
        if saved["format_version"] > FORMAT_VERSION:
            raise Failure(f"{folder} was saved by a newer guardian-rte. Upgrade to use it.")
        classifier = new(saved["model"], saved["labels"], Options(**saved["options"]))
        classifier.state = saved["state"]
        classifier.build(folder)
        load_model(classifier, folder / WEIGHTS)
        return saved["model"], classifier, saved["training"]
    except (ValueError, KeyError, TypeError, RuntimeError, FileNotFoundError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0][:200]
        raise Failure(f"The model in {folder} is damaged ({cause}). Train it again.") from None
