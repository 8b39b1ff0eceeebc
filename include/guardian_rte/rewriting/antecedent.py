"""The default strategy: the one phrase that is meant, put where the grammar has a place for it."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from guardian_rte.rewriting.pronouns import PRONOUNS, Agreement, is_dummy, is_possessive, pronouns, replaced
from guardian_rte.rewriting.topics import ASPECTS, Topic, topics
from guardian_rte.rewriting.turns import Kind

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_LIKE = re.compile(r"\b(?:similar|related|alternatives?|compared?)\b(?!.* (?:to|with) )")
_SETTINGS = frozenset("war age era period revolution collapse crisis century film movie book novel series game".split())
_TAKES_NO_OF = ("of", "for", "between")


def rewrite(docs: Sequence[Doc], kinds: Sequence[Kind]) -> Iterator[str]:
    first: list[Topic] = []
    recent: list[Topic] = []
    for doc, kind in zip(docs, kinds, strict=True):
        own = topics(doc)
        if kind is Kind.SE or not first:
            first, recent = first or own, own + recent
            yield doc.text
            continue
        known = first if kind is Kind.FT else recent
        yield _rewritten(doc, known, recent)
        # A name that comes in by the way can become the topic.
        if not _free_pronoun(doc):
            recent = [topic for topic in own if _ARTICLE.sub("", topic.text)[:1].isupper() and not topic.is_place][
                :1
            ] + recent


def _rewritten(doc: Doc, known: Sequence[Topic], others: Sequence[Topic]) -> str:
    if pronoun := _free_pronoun(doc):
        wanted = PRONOUNS[pronoun.lower_]
        # The tagger's idea of what is a person is too shaky to rule the topic out for "it".
        fits = [
            t
            for t in known[:3]
            if t.agreement is wanted or (wanted, t.agreement) == (Agreement.THING, Agreement.PERSON)
        ]
        topic = next(iter(fits or [t for t in others[:3] if t.agreement is wanted is not Agreement.THING] or known))
        text = replaced(pronoun, topic.text)
        # A pronoun of another number cannot lean on that one, as in "their role in it".
        rest = [
            later
            for later in pronouns(doc)
            if PRONOUNS[later.lower_] is not wanted and later.i > pronoun.i and not is_dummy(later)
        ]
        if rest and (
            second := next((t for t in others if t != topic and t.agreement is PRONOUNS[rest[0].lower_]), None)
        ):
            return text[: len(text) - len(doc.text) + rest[0].idx] + replaced(rest[0], second.text)[rest[0].idx :]
        return text
    if any(not is_dummy(pronoun) for pronoun in pronouns(doc)):
        return doc.text
    return _completed(doc, known[0])


def _free_pronoun(doc: Doc) -> Token | None:
    """The first pronoun, unless the utterance has named what it stands for."""
    for pronoun in pronouns(doc):
        if not is_dummy(pronoun):
            joined = [token.i for token in doc[: pronoun.i] if token.lower_ in ("and", ",", "?", ".")]
            named = any(
                chunk.end <= max(joined, default=0)
                and chunk.root.pos_ in ("NOUN", "PROPN")
                and (chunk.root.tag_ in ("NNS", "NNPS")) == (PRONOUNS[pronoun.lower_] is Agreement.PLURAL)
                and (chunk[0].lower_ != "the" or not chunk.text[4:].islower())
                for chunk in doc.noun_chunks
            )
            return None if named and not is_possessive(pronoun) else pronoun
    return None


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.replace(".", "").lower())}


def _completed(doc: Doc, topic: Topic) -> str:
    text, bare = doc.text, _ARTICLE.sub("", topic.text)
    if _stems(bare) <= _stems(text):
        return text
    # In "the largest ever caught", a noun is missing.
    for token in doc[1:-1]:
        if token.tag_ == "JJS" and token.nbor(-1).lower_ == "the" and token.nbor().pos_ not in ("NOUN", "PROPN", "ADJ"):
            noun = topic.head if bare.lower() == f"{topic.head}s" else bare
            return f"{doc[: token.i + 1].text} {noun}{text[token.idx + len(token) :]}"
    chunks = [chunk for chunk in doc.noun_chunks if chunk.root.pos_ == "NOUN"]
    # "The experiment", "this" and "ones" stand for the topic itself.
    for chunk in chunks:
        if len(chunk) == 2 and chunk[0].lower_ in ("the", "this", "these") and chunk.root.lemma_ == topic.head:
            return text[: chunk.start_char] + topic.text + text[chunk.end_char :]
    if _stems(topic.head) <= _stems(text):
        return text  # It names its subject, if more loosely.
    for token in doc[1:]:
        if token.lower_ in ("one", "ones") and token.tag_ != "CD":
            return text[: token.idx] + (topic.text if token.tag_ == "PRP" else bare) + text[token.idx + len(token) :]
        if token.lower_ in ("this", "these", "that", "those") and token.pos_ == "PRON" and token.tag_ == "DT":
            return text[: token.idx] + topic.text + text[token.idx + len(token) :]
    for chunk in chunks if not topic.is_place else ():
        is_open = not any(child.lower_ in _TAKES_NO_OF for child in chunk.root.rights)
        if (
            is_open
            and (chunk[0].lower_ == "the" or chunk.root.lemma_ in ASPECTS)
            and chunk[0].tag_ not in ("WDT", "WP")
        ):
            joined = [other.i for other in chunk.root.conjuncts if other.i > chunk.root.i]
            last = doc[max(joined, default=chunk.end - 1)]
            return f"{text[: last.idx + len(last)]} of {topic.text}{text[last.idx + len(last) :]}"
    body, link = text.rstrip("?.! "), "in" if topic.is_place or topic.head in _SETTINGS else "for"
    return f"{body} {'to' if _LIKE.search(text) else link} {topic.text}{text[len(body) :]}"
