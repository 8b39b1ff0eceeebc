"""Models that encode each sentence alone from frozen word vectors, and then compare the two."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils import rnn

from guardian_rte.classifiers.base import Sides, WithVectors
from guardian_rte.words.analysis import MOST_WORDS

_TOKEN = re.compile(r"\w+(?=n't)|n't|'s\b|\w+|[^\w\s]")
_SIZE = 200
_LETTERS, _FILTERS = 16, 64

# A sentence's words, and their rows in the table of vectors.
Sentence = tuple[list[str], Any]


class Sum(WithVectors):
    epochs, patience = 40, 6

    def build(self, folder: Path | None) -> None:
        self.load_vectors(folder)
        self.build_encoder()
        self.compare = nn.Sequential(
            *(nn.Dropout(0.2), nn.Linear(4 * _SIZE, _SIZE), nn.ReLU()),
            *(nn.Dropout(0.2), nn.Linear(_SIZE, _SIZE), nn.ReLU()),
            nn.Linear(_SIZE, len(self.labels)),
        )

    def build_encoder(self) -> None:
        self.project = nn.Linear(self.vectors.width, _SIZE, bias=False)

    def encode(self, sentences: Sequence[Sentence], embedded: Tensor, lengths: Tensor) -> Tensor:
        return torch.relu(self.project(embedded)).sum(1) / 2

    def prepare(self, pairs: Sequence[Sides]) -> list[Any]:
        split = ([_TOKEN.findall(side.replace("’", "'"))[:MOST_WORDS] or ["."] for side in pair] for pair in pairs)
        return [[(words, self.vectors.rows(words)) for words in pair] for pair in split]

    def length(self, prepared: Any) -> int:
        return max(len(words) for words, _ in prepared)

    def forward(self, batch: Sequence[Any]) -> Tensor:
        sentences = [pair[side] for side in (0, 1) for pair in batch]
        lengths = torch.tensor([len(words) for words, _ in sentences])
        rows = np.full((len(sentences), int(lengths.max())), -1)
        for place, (_, own) in enumerate(sentences):
            rows[place, : len(own)] = own
        # At one length, so that the same rate suits any file of vectors.
        embedded = 5 * nn.functional.normalize(torch.from_numpy(self.vectors.of(rows)).to(self.device), dim=-1)
        text, hypothesis = self.encode(sentences, embedded, lengths).chunk(2)
        logits: Tensor = self.compare(torch.cat([text, hypothesis, (text - hypothesis).abs(), text * hypothesis], 1))
        return logits


class BiLstm(Sum):
    rate = 2e-3
    extra_width = 0

    def build_encoder(self) -> None:
        self.lstm = nn.LSTM(self.vectors.width + self.extra_width, _SIZE // 2, batch_first=True, bidirectional=True)

    def encode(self, sentences: Sequence[Sentence], embedded: Tensor, lengths: Tensor) -> Tensor:
        packed = rnn.pack_padded_sequence(embedded, lengths, batch_first=True, enforce_sorted=False)
        states, _ = rnn.pad_packed_sequence(self.lstm(packed)[0], batch_first=True, padding_value=-1)
        return states.amax(1)


class CharCnn(BiLstm):
    """Its characters are UTF-8 bytes, so none is unknown."""

    extra_width = _FILTERS

    def build_encoder(self) -> None:
        super().build_encoder()
        self.letters = nn.Embedding(256, 16, padding_idx=0)
        self.convolve = nn.Conv1d(16, _FILTERS, 3, padding=1)

    def encode(self, sentences: Sequence[Sentence], embedded: Tensor, lengths: Tensor) -> Tensor:
        numbers: dict[str, int] = {}
        places = [torch.tensor([numbers.setdefault(word, len(numbers)) for word in words]) for words, _ in sentences]
        spelled = torch.tensor(
            [list(word.encode(errors="replace")[:_LETTERS].ljust(_LETTERS, b"\0")) for word in numbers]
        )
        shapes = self.convolve(self.letters(spelled.to(self.device)).mT).amax(2).tanh()
        joined = torch.cat([embedded, shapes[rnn.pad_sequence(places, batch_first=True)]], 2)
        return super().encode(sentences, joined, lengths)
