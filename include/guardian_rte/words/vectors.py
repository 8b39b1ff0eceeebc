"""Word vectors: spaCy's en_core_web_md, or a GloVe text file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from guardian_rte.formats.plain_text import lines
from guardian_rte.formats.records import BadFile
from guardian_rte.text import model

_SAVED = "vectors.safetensors"


@dataclass(frozen=True)
class Vectors:
    """`words` lists the rows of a user's own file, which a saved model must carry with it."""

    table: Any
    row_of: Callable[[str], int | None]
    words: Sequence[str] = ()

    @property
    def width(self) -> int:
        return int(self.table.shape[1])

    def rows(self, words: Sequence[str]) -> Any:
        """-1 stands for an unknown word."""
        found = (row if (row := self.row_of(word)) is not None else self.row_of(word.lower()) for word in words)
        return np.array([-1 if row is None else row for row in found], np.int64)

    def of(self, rows: Any) -> Any:
        """An unknown word's vector is zero."""
        return self.table[rows].astype(np.float32) * (rows >= 0)[..., None]

    def save(self, folder: Path) -> None:
        if self.words:
            names = np.frombuffer("\n".join(self.words).encode(), np.uint8)
            safetensors.numpy.save_file({"table": self.table, "words": names}, folder / _SAVED)


def saved_with(folder: Path) -> Vectors:
    saved = safetensors.numpy.load_file(folder / _SAVED)
    return _listed(saved["words"].tobytes().decode().split("\n"), saved["table"])


@cache
def of_spacy() -> Vectors:
    spacy = model.import_spacy()
    stored = spacy.vectors.Vectors().from_disk(model.model_folder("en_core_web_md") / "vocab")
    return Vectors(stored.data, lambda word: stored.key2row.get(spacy.strings.hash_string(word)))


def of_glove(path: Path) -> Vectors:
    words, table, width = [], bytearray(), 0
    for number, line in enumerate(lines(path), 1):
        cells = line.strip("\n\t ").replace("\t", " ").split(" ")
        if cells == [""] or (number == 1 and len(cells) == 2 and cells[0].isdigit()):  # word2vec's header
            continue
        width = width or len(cells) - 1
        try:
            vector = np.array(cells[-width:], np.float32)
        except ValueError:
            vector = np.array([np.nan], np.float32)
        is_too_long = len(cells) > width + 1 and re.fullmatch(r"-?\d+\.\d+(?:e-?\d+)?", cells[-width - 1])
        if len(cells) <= width or is_too_long or not (np.abs(vector) < 60_000).all():
            raise BadFile(path, number, f"expected a word and then {width or 'its'} numbers, as in a GloVe text file")
        words.append(" ".join(cells[:-width]))  # A few of GloVe's words have spaces.
        table += vector.astype(np.float16).tobytes()
    if not words:
        raise BadFile(path, 1, "there are no word vectors in it")
    return _listed(words, np.frombuffer(table, np.float16).reshape(len(words), width))


def _listed(words: Sequence[str], table: Any) -> Vectors:
    return Vectors(table, {word: row for row, word in enumerate(words)}.get, words)
