"""spaCy's English models."""

import importlib.metadata
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from guardian_rte import downloads

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_sm"
VERSION = "3.8.0"
_PARTS = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner")


def model_folder(name: str = NAME) -> Path:
    """The installed model if it is the right version, or else a copy in the cache."""
    inside = f"{name}/{name}-{VERSION}"
    for installed in importlib.metadata.distributions(name=name):
        if installed.version == VERSION:
            return Path(str(installed.locate_file(inside)))
    package = downloads.unpack_data(f"spacy-model-{name}=={VERSION}", downloads.cache() / f"{name}-{VERSION}")
    return package / "site-packages" / inside


@cache
def import_spacy() -> Any:
    """Without torch, which spaCy imports if it can: two seconds and 200 MB that these models do not use."""
    # A program that uses the Python API may have spaCy pipelines of its own that need it.
    if hidden := not {"torch", "guardian_rte.api"} & sys.modules.keys():
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy
    finally:
        if hidden:
            del sys.modules["torch"]
    return spacy


@cache
def stop_words() -> frozenset[str]:
    return frozenset(import_spacy().util.get_lang_class("en").Defaults.stop_words)


def _load(*parts: str) -> Language:
    nlp: Language = import_spacy().load(model_folder(), exclude=[part for part in _PARTS if part not in parts])
    return nlp


@cache
def entity_recogniser() -> Language:
    return _load("ner")  # It has an encoder of its own.


@cache
def parser() -> Language:
    return _load("tok2vec", "tagger", "parser")


@cache
def lemmatiser() -> Language:
    return _load("tok2vec", "tagger", "attribute_ruler", "lemmatizer")


@cache
def whole_pipeline() -> Language:
    return _load("tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner")
