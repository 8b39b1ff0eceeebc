"""What an utterance is about."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from guardian_rte.rewriting.pronouns import PRONOUNS, Agreement

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_ASKED_ABOUT = re.compile(r"(?:.* about|What (?:is|are)|Describe|Define) +(\w[\w -]*?)\W*$")
_ARTICLES = ("the", "a", "an")
# Nouns that name a side of a topic, and not a topic.
ASPECTS = frozenset(
    """type kind sort form variety example origin history cause effect benefit advantage disadvantage difference
    similarity name use purpose role meaning definition importance significance characteristic feature symptom sign
    way thing fact information reason part pro con impact result people nutshell time year number worth future
    relationship list lot source risk level cost price""".split()
)


@dataclass(frozen=True, slots=True)
class Topic:
    text: str
    head: str
    agreement: Agreement
    is_place: bool = False


def topics(doc: Doc) -> list[Topic]:
    """The likeliest first."""
    found = []
    for chunk in doc.noun_chunks:
        if chunk.root.pos_ in ("NOUN", "PROPN") and not any(token.tag_ in ("PRP$", "WP$") for token in chunk):
            span = _whole(chunk)
            found.append((_salience(chunk, span), _topic(span)))
    if not found and (asked := _ASKED_ABOUT.match(doc.text)) and asked[1].lower() not in PRONOUNS:
        # The tagger takes many rare nouns for something else.
        return [Topic(asked[1], asked[1].lower(), Agreement.PLURAL if asked[1].endswith("s") else Agreement.THING)]
    return [topic for _, topic in sorted(found, key=lambda each: -each[0])]


def _whole(chunk: Span) -> Span:
    """With all of any name that it is part of, and without "which" or "some"."""
    doc, start, end = chunk.doc, chunk.start, chunk.end
    for name in doc.ents:
        if name.start <= chunk.root.i < name.end and name[-1].pos_ == "PROPN":
            start, end = min(start, name.start), max(end, name.end)
    while (
        start < chunk.root.i
        and doc[start].lower_ not in _ARTICLES
        and (
            doc[start].tag_ in ("WDT", "WP", "WRB", "DT", "VB", "RBR", "JJR")
            or doc[start].lower_ in ("many", "much", "about")
        )
    ):
        start += 1
    return doc[start:end]


def _salience(chunk: Span, span: Span) -> float:
    root = chunk.root
    is_name = any(token.text[0].isupper() and token.i > 0 for token in span)
    owner = any(child.lower_ == "of" for child in root.rights)
    setting = root.dep_ == "pobj" and root.head.lower_ not in ("of", "about", "between")
    return (
        1.5 * is_name
        - 3 * (root.lemma_.lower() in ASPECTS and len([t for t in span if t.pos_ in ("NOUN", "PROPN")]) == 1)
        - 1.0 * (owner and not is_name)
        - 0.8 * setting
        - 1.0 * (setting and root.ent_type_ in ("GPE", "LOC"))
        - 2 * (root.ent_type_ in ("DATE", "TIME"))
        - 2 * (chunk[0].tag_ in ("WDT", "WP", "WRB"))
        + 0.5 * root.dep_.startswith("nsubj")
        - 0.01 * root.i
    )


def _topic(span: Span) -> Topic:
    root, text = span.root, span.text
    if span[0].lower_ in _ARTICLES and span.start == 0:
        text = text[0].lower() + text[1:]
    plural = root.tag_ in ("NNS", "NNPS") or (root.ent_type_ != "PERSON" and root.head.lower_ in ("are", "were"))
    agreement = Agreement.PLURAL if plural else Agreement.PERSON if root.ent_type_ == "PERSON" else Agreement.THING
    return Topic(text, root.lemma_.lower(), agreement, root.ent_type_ in ("GPE", "LOC"))
