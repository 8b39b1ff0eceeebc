"""Edits to a text's main verb, after which it no longer entails a hypothesis about that verb.

The hypothesis stays as it is, so it stands under both labels and can give neither away.
"""

import re
from typing import TYPE_CHECKING

from guardian_rte.pairs.curated import verbs, wording
from guardian_rte.pairs.curated.summaries import main_verb

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# What follows one of these would go on as if the main clause were still true.
_AFTERTHOUGHT = re.compile(r'[;:]\s|, (?:\w+ing|in a|with|and)\b|\b(?:after|despite|following|but)\b|"')
_CLAUSE_END = re.compile(r"[,–]\s|\b(?:as|amid|because|when|while|and)\b")
_HEDGED = re.compile(r"\b(?:not|no|never|if|only|still|also|already|again|just|now|finally|yet)\b|n't")
_REPORTING = frozenset("said says told added warned".split())
_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_TAKE_NOT = frozenset("has have is are was were will".split())
_SHARE_IN_THE_CLAUSE = 0.75


def negated_text(doc: Doc, hypothesis: str) -> str | None:
    root, verb = main_verb(doc)
    if root.lower_ in _REPORTING or _HEDGED.search(doc.text) or not _rests_on(root, hypothesis):
        return None
    helper = next((child for child in root.lefts if child.dep_ in ("aux", "auxpass")), None)
    if helper is None:
        return _with(root, f"{_DO[root.tag_]} not {verb.base}") if verb else None
    return _with(helper, f"{helper.text} not") if helper.lower_ in _TAKE_NOT else None


def reversed_text(doc: Doc, hypothesis: str) -> str | None:
    root, verb = main_verb(doc)
    if not verb or not verb.opposite or not _rests_on(root, hypothesis):
        return None
    return _with(root, verbs.inflected(verb.opposite, root.tag_))


def _rests_on(root: Token, hypothesis: str) -> bool:
    """Whether the hypothesis tells of the main clause, and nothing after that clause presumes it."""
    doc, wanted = root.doc, wording.stems(hypothesis)
    after = doc[root.i :].text
    if _AFTERTHOUGHT.search(after):
        return False
    subject = "".join(
        child.doc[child.left_edge.i : child.i + 1].text + " " for child in root.lefts if "subj" in child.dep_
    )
    in_clause, in_text = (
        wanted & wording.stems(f"{subject} {_CLAUSE_END.split(after)[0]}"),
        wanted & wording.stems(doc.text),
    )
    return bool(subject) and len(in_clause) >= _SHARE_IN_THE_CLAUSE * len(in_text)


def _with(token: Token, words: str) -> str:
    return f"{token.doc.text[: token.idx]}{words}{token.doc.text[token.idx + len(token) :]}"
