"""Third-person pronouns, and putting a noun phrase in the place of one."""

from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


class Agreement(Enum):
    PERSON = auto()
    THING = auto()
    PLURAL = auto()


PRONOUNS = {
    **dict.fromkeys(("he", "him", "his", "she", "her", "hers"), Agreement.PERSON),
    **dict.fromkeys(("it", "its"), Agreement.THING),
    **dict.fromkeys(("they", "them", "their", "theirs"), Agreement.PLURAL),
}
_CONTRACTED = {"re": " are", "ve": " have", "ll": " will"}


def pronouns(doc: Doc) -> list[Token]:
    return [token for token in doc if token.lower_ in PRONOUNS and token.text != "IT"]


def is_possessive(pronoun: Token) -> bool:
    return pronoun.lower_ in ("his", "hers", "its", "their", "theirs") or pronoun.tag_ == "PRP$"


def is_dummy(pronoun: Token) -> bool:
    """As in "how long does it take to walk", where it stands for nothing."""
    if pronoun.lower_ != "it" or pronoun.dep_ not in ("nsubj", "nsubjpass"):
        return False
    verb = pronoun.head
    heads = [verb, *(child for child in verb.children if child.dep_ in ("acomp", "attr"))]
    clause = any(
        child.i > pronoun.i
        and child.dep_ in ("xcomp", "ccomp", "advcl")
        and child.left_edge.lower_ in ("to", "that", "for")
        for head in heads
        for child in head.children
    )
    return clause and verb.lemma_ in ("be", "take", "cost", "seem", "mean")


def replaced(pronoun: Token, phrase: str) -> str:
    """The whole sentence, with the possessive and the capital that the phrase needs there."""
    text, start, end = pronoun.doc.text, pronoun.idx, pronoun.idx + len(pronoun)
    mark = "’" if "’" in text else "'"
    if is_possessive(pronoun):
        phrase += mark if phrase.endswith("s") and PRONOUNS[pronoun.lower_] is not Agreement.PERSON else f"{mark}s"
    elif text[end : end + 1] in "'’" and (ending := text[end + 1 : end + 3]) in _CONTRACTED:
        phrase, end = phrase + _CONTRACTED[ending], end + 3
    if pronoun.text[0].isupper() and phrase.split()[0].islower():
        phrase = phrase[0].upper() + phrase[1:]
    return text[:start] + phrase + text[end:]
