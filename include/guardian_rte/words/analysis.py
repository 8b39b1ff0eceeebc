"""Sentences as words with lemmas and parts of speech, and WordNet's derivations."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tqdm import tqdm

from guardian_rte.text import model

CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})
MOST_WORDS = 300


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str


Words = Sequence[Word]


def analyse(sentences: Iterable[str]) -> dict[str, Words]:
    distinct = sorted(set(sentences), key=lambda sentence: (len(sentence), sentence))
    docs = model.lemmatiser().pipe((sentence[: 20 * MOST_WORDS] for sentence in distinct), batch_size=128)
    shown = tqdm(docs, "Tagging", len(distinct), leave=False, disable=None if len(distinct) > 1_000 else True)
    return {
        sentence: [Word(t.text, t.lemma_.lower(), t.pos_) for t in doc[:MOST_WORDS] if not (t.is_punct or t.is_space)]
        for sentence, doc in zip(distinct, shown, strict=True)
    }


@cache
def derivations() -> dict[str, set[str]]:
    related: dict[str, set[str]] = {}
    for line in files(__package__).joinpath("derivations.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            word, *others = line.split()
            related.setdefault(word, set()).update(others)
            for other in others:
                related.setdefault(other, set()).add(word)
    return related
