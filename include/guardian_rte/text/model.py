"""spaCy's English model."""

import importlib.metadata
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from guardian_rte import downloads

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_sm"
VERSION = "3.8.0"


def model_folder() -> Path:
    """The installed model if it is the right version, or else a copy in the cache."""
    inside = f"{NAME}/{NAME}-{VERSION}"
    for installed in importlib.metadata.distributions(name=NAME):
        if installed.version == VERSION:
            return Path(str(installed.locate_file(inside)))
    package = downloads.unpack_data(f"spacy-model-{NAME}=={VERSION}", downloads.cache() / f"{NAME}-{VERSION}")
    return package / "site-packages" / inside


@cache
def entity_recogniser() -> "Language":
    import spacy

    # The recogniser has an encoder of its own, so nothing else needs to run.
    others = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
    return spacy.load(model_folder(), exclude=others)


@cache
def parser() -> "Language":
    import spacy

    return spacy.load(model_folder(), exclude=["senter", "attribute_ruler", "lemmatizer", "ner"])
