"""Whether two sentences share a name, or part of one.

They do when spaCy finds a name in one, and a word of that name stands as a name in the other. Both need
the same capitalised word, which is cheap to check, so most sentences never reach the model.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from guardian_rte.text.model import entity_recogniser, stop_words

NAME_LABELS = frozenset("PERSON NORP FAC ORG GPE LOC PRODUCT EVENT WORK_OF_ART LAW LANGUAGE".split())

# The model's encoder sees four tokens to each side of a word, so the rest of a sentence only costs time.
_CONTEXT_WORDS = 4
# spaCy keeps every word that it meets, which is fast but unbounded. Past this many, it is loaded afresh.
_MOST_WORDS_KEPT = 200_000

_WORD = re.compile(r"(?<!\w)[^\W\d_a-z]\w+")
_OPENS_A_CLAUSE = re.compile(r"(?:^\W*|[:.?!]\W+|[“‘\"]|\s')\Z")
_NOT_NAMES = frozenset(
    """
    new old great big little good best second hundred thousand million billion seven thirteen
    mr mrs ms miss dr prof sir dame lord lady st jr sr rev
    monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow day night week year
    january february march april june july august september october november december
    jan feb aug sept oct nov dec christmas easter eve gmt bst
    """.split()
)
_MAY_THE_MONTH = re.compile(
    r"May \d|(?:\d|\b(?:[Ii]n|[Ll]ast|[Nn]ext|[Ss]ince|[Uu]ntil|this|early|late|end of|mid))[ -]May\b(?!['’])"
)


@dataclass(frozen=True, slots=True)
class Clue:
    """If spaCy finds one of `words` inside a name in `sentence`, the pair shares a name."""

    sentence: str
    words: frozenset[str]


def clues(first: str, second: str, article_text: str) -> list[Clue]:
    """What the model has to confirm, cheapest first. With no clue, the sentences share no name."""
    shared = {word for word in set(_WORD.findall(first)).intersection(_WORD.findall(second)) if _may_name(word)}
    if "May" in shared and _MAY_THE_MONTH.search(f"{first}\n{second}"):
        shared.remove("May")
    found = [
        Clue(sentence, words)
        for sentence, other in ((first, second), (second, first))
        if (words := frozenset(word for word in shared if _stands_as_name(word, other, article_text)))
    ]
    return sorted(found, key=lambda clue: len(clue.sentence))


def confirm(pairs: Sequence[Sequence[Clue]]) -> list[bool]:
    """Whether any of each pair's clues holds. A pair's second clue is tried only if its first fails."""
    shares = [False] * len(pairs)
    for turn in range(2):
        open_clues = {i: pair[turn] for i, pair in enumerate(pairs) if not shares[i] and turn < len(pair)}
        names = _name_words(list(open_clues.values()))
        for (i, clue), words in zip(open_clues.items(), names, strict=True):
            shares[i] = not clue.words.isdisjoint(words)
    return shares


def _name_words(clues: Sequence[Clue]) -> list[set[str]]:
    if not clues:
        return []
    nlp = entity_recogniser()
    if len(nlp.vocab) > _MOST_WORDS_KEPT:
        entity_recogniser.cache_clear()
    return [
        {word for name in doc.ents if name.label_ in NAME_LABELS for word in _WORD.findall(name.text)}
        for doc in nlp.pipe(map(_surroundings, clues), batch_size=64)
    ]


def _surroundings(clue: Clue) -> str:
    words = clue.sentence.split(" ")
    places = [i for i, word in enumerate(words) if not word.islower() and clue.words.intersection(_WORD.findall(word))]
    return " ".join(words[max(0, places[0] - _CONTEXT_WORDS) : places[-1] + _CONTEXT_WORDS + 1])


def _may_name(word: str) -> bool:
    # "US" and "WHO" are names, though "us" and "who" are not.
    if word in ("US", "WHO", "May"):
        return True
    return word[0].isupper() and word.lower() not in _ordinary_words()


@cache
def _ordinary_words() -> frozenset[str]:
    return _NOT_NAMES | stop_words()


def _stands_as_name(word: str, sentence: str, article_text: str) -> bool:
    if not word[1:].islower() or word == "May":
        return True
    for use in _WORD.finditer(sentence):
        if use[0] == word and not _OPENS_A_CLAUSE.search(sentence, max(0, use.start() - 4), use.start()):
            return True
    # Any word has a capital at the start of a clause. A name is one that the article never writes without.
    return not any(f" {word.lower()}{after}" in article_text for after in (" ", ",", ". ", "’", "-"))
