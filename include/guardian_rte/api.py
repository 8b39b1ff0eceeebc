"""The Python API. docs/python.md describes it."""

from guardian_rte.errors import Failure
from guardian_rte.formats.conversion import Converted
from guardian_rte.formats.records import Entity, Example, Label, Token, Utterance
from guardian_rte.stages.converting import convert, find_snapshot, read_pairs, read_utterances, write

__all__ = [
    "Converted",
    "Entity",
    "Example",
    "Failure",
    "Label",
    "Token",
    "Utterance",
    "convert",
    "find_snapshot",
    "read_pairs",
    "read_utterances",
    "write",
]
