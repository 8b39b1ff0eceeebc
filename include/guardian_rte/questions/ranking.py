"""Scoring canonical utterances with a saved paraphrase model. It needs no torch, whose import alone takes seconds."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import safetensors.numpy

from guardian_rte.errors import Failure
from guardian_rte.formats import model_folder
from guardian_rte.words.analysis import Words
from guardian_rte.words.associations import loose_features
from guardian_rte.words.phrases import PhraseTable

BUILT_IN = Path(__file__).with_name("ranker")


@dataclass(frozen=True)
class Ranker:
    """`understood` are the words and lemmas of questions that had a reading, and `seen` those of all questions."""

    table: PhraseTable
    weights: dict[str, float]
    understood: frozenset[str]
    seen: frozenset[str]

    @classmethod
    def load(cls, folder: Path) -> Self:
        with model_folder.reading(folder) as saved:
            if "understood" not in saved.get("training", {}):
                raise Failure(f"{folder} is not a ranker that `guardian-rte train questions` wrote.")
            both = safetensors.numpy.load_file(folder / model_folder.WEIGHTS)["features.weight"]
            weights = dict(zip(saved["state"]["features"], (both[:, 0] - both[:, 1]).tolist(), strict=False))
            words = (frozenset(saved["training"][part]) for part in ("understood", "seen"))
            return cls(PhraseTable(saved["state"]["phrases"]), weights, *words)

    def scores(self, question: Words, utterances: Sequence[Words]) -> list[float]:
        """In logits, up to a constant."""
        found = (loose_features(question, utterance, self.table) for utterance in utterances)
        return [sum(self.weights.get(name, 0) * value for name, value in features.items()) for features in found]
