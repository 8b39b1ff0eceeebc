"""Typography, and the words that two sentences have in common."""

import re
from functools import cache

from guardian_rte.pairs.curated import lexicon
from guardian_rte.text.model import stop_words

_STRAIGHT = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "—": "–", "\n": " ", "…": "..."})
_SINGLY_QUOTED = re.compile(r"(?<![\w'])'(?=\w)((?:[^']|(?<=\w)'(?=\w)){1,300})(?<=\S)'(?!\w)")
WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]\w*")
_OPENS_A_CLAUSE = re.compile(r'(?:^|[:"]) ?$')


def even_typography(text: str) -> str:
    """Headlines use straight and single quotes where prose uses curly and double ones, which tells the label."""
    text = text.translate(_STRAIGHT).replace(" - ", " – ")
    return text if '"' in text else _SINGLY_QUOTED.sub(r'"\1"', text)


@cache
def function_words() -> frozenset[str]:
    return frozenset(stop_words() - lexicon.NUMBER_WORDS.keys() | {"s", "t", "says", "said"})


def stems(sentence: str) -> frozenset[str]:
    """Content words, cut short enough that most inflections match."""
    common = function_words()
    return frozenset(word.removesuffix("s")[:5] for word in WORD.findall(sentence.lower()) if word not in common)


def closeness(hypothesis: frozenset[str], text: frozenset[str]) -> float:
    return len(hypothesis & text) / len(hypothesis) if hypothesis else 0


def specifics(hypothesis: str, article_text: str) -> frozenset[str]:
    """The names and numbers of a hypothesis, which a text cannot entail without giving them too."""
    found = set()
    for match in WORD.finditer(hypothesis):
        word = match[0]
        opens = _OPENS_A_CLAUSE.search(hypothesis, max(0, match.start() - 2), match.start())
        is_name = word[0].isupper() and len(word) > 1 and not (opens and not _used_as_a_name(word, article_text))
        if is_name or word[0].isdigit() or word.lower() in lexicon.NUMBER_WORDS:
            found.add(_canonical(word))
    return frozenset(found)


def mentions(text: str) -> frozenset[str]:
    """Everything in a text that could answer to a name or number."""
    return frozenset(map(_canonical, WORD.findall(text)))


def _canonical(word: str) -> str:
    if word[0].isdigit():
        return word.replace(",", "")
    lower = word.lower()
    return lexicon.NUMBER_WORDS.get(lower) or lexicon.HOMELAND.get(word) or lower.removesuffix("s")[:6]


def _used_as_a_name(word: str, article_text: str) -> bool:
    if word in lexicon.HOMELAND or word.isupper():
        return True
    if word.lower() in function_words() and word != "May":
        return False
    return f" {word.lower()} " not in article_text and bool(re.search(rf"[\w,] {word}\b", article_text))
