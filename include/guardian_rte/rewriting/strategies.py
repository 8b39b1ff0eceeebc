"""The paper's five strategies, which differ in the utterance that they take the context from, and our own."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from guardian_rte.rewriting import antecedent
from guardian_rte.rewriting.pronouns import pronouns
from guardian_rte.rewriting.turns import Kind
from guardian_rte.text.model import whole_pipeline

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Each one's source for FT, and for PT.
_SOURCES = {
    "standard": ("first", "previous"),
    "enriched": ("first", "rewritten"),
    "last-se": ("last SE", "last SE"),
    "first-and-last-se": ("last SE", "last SE"),
    "first-or-last-se": ("first", "last SE"),
}
DEFAULT = "antecedent"
STRATEGIES = (DEFAULT, *_SOURCES)


def rewrite(docs: Sequence[Doc], kinds: Sequence[Kind], strategy: str = DEFAULT) -> list[str]:
    """One conversation. Its first utterance stays as it is, whatever its kind."""
    return list(antecedent.rewrite(docs, kinds) if strategy == DEFAULT else _as_published(docs, kinds, strategy))


def _as_published(docs: Sequence[Doc], kinds: Sequence[Kind], strategy: str) -> Iterator[str]:
    contexts: dict[str, str] = {}
    adds_first = False
    for doc, kind in zip(docs, kinds, strict=True):
        own = _context(doc)
        if kind is Kind.SE or not contexts:
            text, adds_first = doc.text, bool(contexts) and strategy == "first-and-last-se"
            contexts |= {"first": contexts.get("first", own), "last SE": own}
        else:
            text = _with(doc, contexts[_SOURCES[strategy][kind is Kind.PT]])
        if adds_first and contexts["first"] != contexts["last SE"]:
            text = f"{text} {contexts['first']}".strip()
        contexts["previous"] = own
        if strategy == "enriched":
            contexts["rewritten"] = own if text == doc.text else _context(whole_pipeline()(text))
        yield text


def _context(doc: Doc) -> str:
    return " ".join(chunk.text for chunk in doc.noun_chunks if chunk.root.pos_ != "PRON")


def _with(doc: Doc, context: str) -> str:
    if not context or not (found := pronouns(doc)):
        return f"{doc.text} {context}".strip()
    return "".join(context + token.whitespace_ if token in found else token.text_with_ws for token in doc)
