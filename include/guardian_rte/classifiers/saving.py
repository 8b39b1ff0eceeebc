"""Making, saving and loading a classifier by its name."""

from dataclasses import asdict, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from safetensors.torch import load_model, save_model

from guardian_rte.classifiers.base import Classifier
from guardian_rte.classifiers.options import MODELS, Options
from guardian_rte.errors import Failure
from guardian_rte.formats import model_folder


def new(name: str, labels: list[str], options: Options) -> Classifier:
    classifier: Classifier = resolve_name(f"{__package__}.{MODELS[name][0]}")(labels, options)
    return classifier


def save(folder: Path, name: str, classifier: Classifier, training: dict[str, Any]) -> None:
    # The model carries the vectors themselves, so where they were is nobody else's business.
    options = replace(classifier.options, vectors=classifier.options.vectors and Path(classifier.options.vectors).name)
    described = {"labels": classifier.labels, "options": asdict(options), "training": training}
    with model_folder.writing(folder, name, **described, state=classifier.state) as draft:
        # On a GPU, an LSTM's weights are views of one buffer, which safetensors refuses.
        device = classifier.device
        save_model(classifier.cpu(), str(draft / model_folder.WEIGHTS))
        classifier.to(device).save_files(draft)


def load(folder: Path) -> tuple[str, Classifier, dict[str, Any]]:
    with model_folder.reading(folder) as saved:
        if saved["model"] not in MODELS:
            raise Failure(f"{folder} holds a model of {saved['model']}, and not one of entailment.")
        classifier = new(saved["model"], saved["labels"], Options(**saved["options"]))
        classifier.state = saved["state"]
        classifier.build(folder)
        load_model(classifier, folder / model_folder.WEIGHTS)
        return saved["model"], classifier, saved["training"]
