"""The Python API. docs/python.md describes it."""

from guardian_rte.classifiers.options import Options
from guardian_rte.errors import Failure
from guardian_rte.formats.conversion import Converted
from guardian_rte.formats.records import Entity, Example, Label, Token, Utterance
from guardian_rte.stages.converting import convert, find_snapshot, read_pairs, read_utterances, write
from guardian_rte.stages.rewriting import rewrite
from guardian_rte.stages.training import evaluate, load_model, train

__all__ = [
    "Converted",
    "Entity",
    "Example",
    "Failure",
    "Label",
    "Options",
    "Token",
    "Utterance",
    "convert",
    "evaluate",
    "find_snapshot",
    "load_model",
    "read_pairs",
    "read_utterances",
    "rewrite",
    "train",
    "write",
]
