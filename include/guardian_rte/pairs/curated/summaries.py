"""Headlines written from a sentence's main clause, with its verb said another way."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from guardian_rte.pairs.curated import verbs
from guardian_rte.text.model import parser

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_WORDS = range(6, 17)
_VERB_WITHIN = 20  # Words from the start. Later than this, the parse is seldom right.
_ASIDES = ("appos", "relcl", "parataxis", "advcl")
_HAVE_OR_BE = ("has", "have", "is", "are")
# Words that point outside the sentence, or at the day of publication.
_POINTING = re.compile(
    r"\b(?:[Tt]h(?:is|ese|ose)|[Ss]uch|[Oo]thers?|[Aa]nother|also|too|same|[Bb]oth"
    r"|him|them|he|she|they|it|former|latter)\b"
    r"|\b(?:I|me|us|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?|His|Her|Its|Their|but|[Ee]very(?:one|thing))\b"
    r"|\bin (?:\w+ )?(?:19|20)\d\d\b"
    r'|["()\[\]:;]|\b(?:that|(?:despite|by|of|for) \w+ing)$|% year$'
)
_WHEN = re.compile(
    r"(?<! the)(?<! in)(?<! of)(?<! for)(?<! from)(?<! until) "
    r"(?:(?:on|last|this|next|earlier this|late on) (?:\w+day|week|month|year|night|weekend)"
    r"(?: morning| afternoon| evening| night)?|yesterday|today)\b(?!')"
)
_ARTICLE = re.compile(
    r"(?<![\w'-])(?:the|an?|^The|^An?) (?!few|lot|number|year|day|week|month|third|quarter|half|total)"
)
_IDIOM = re.compile(
    r" ?(?:up|out|off|down|back|away|apart|short|behind|foul|ill|through|itself|themselves|himself|herself)\b"
)
_AN_AMOUNT = re.compile(r"(?!into|from grace)(?:\S+ ){0,4}(?:[£$€]?\d|\w+est\b|record|third|quarter|half)|\w+ly\b")
_A_SETTING = re.compile(r"(?:in|on|at|as|across|outside|from|for|over|to) ")


class Summary(NamedTuple):
    """With the sentence's own verb, and with a synonym."""

    plain: str
    paraphrase: str


def may_have_one(sentence: str) -> bool:
    """A cheap test, which spares the parser most sentences."""
    is_reported = sentence.endswith(".") and '"' not in sentence[:80]
    return is_reported and not verbs.FORMS.isdisjoint(sentence.split(" ", _VERB_WITHIN)[1:_VERB_WITHIN])


def summarise(sentences: Sequence[str]) -> list[Summary | None]:
    return [_summary(doc) for doc in parser().pipe(sentences, batch_size=64)]


def main_verb(doc: Doc) -> tuple[Token, verbs.Verb | None]:
    """A sentence's root, and its entry if it is a known verb that states a fact in its plain sense."""
    root, *others = (token for token in doc if token.dep_ == "ROOT")
    verb, rest = verbs.VERBS.get((root.text, _frame(root))), doc[root.i + 1 :].text
    if others or not verb or not _is_plain_fact(root, _helpers(root)) or _IDIOM.match(rest):
        return root, None
    if _frame(root) == "alone" and not (_AN_AMOUNT if verb.base in verbs.OF_AMOUNTS else _A_SETTING).match(rest):
        return root, None
    return root, verb


def _helpers(root: Token) -> list[str]:
    return [child.lower_ for child in root.lefts if child.dep_ in ("aux", "auxpass", "neg")]


def _summary(doc: Doc) -> Summary | None:
    root, verb = main_verb(doc)
    subjects, helpers = [child for child in root.lefts if child.dep_ == "nsubj"], _helpers(root)
    if not verb or len(subjects) != 1:
        return None
    subject, rest = _subject(subjects[0]), _predicate(root)
    if not subject or not rest or _POINTING.search(f"{subject} {rest}"):
        return None
    plural = _is_plural(subjects[0], root, helpers)

    def headline(base: str) -> str:
        said = f"to {base}" if helpers == ["will"] else verbs.present(base, plural=plural)
        line = _ARTICLE.sub("", _WHEN.sub("", f"{subject} {said} {rest}"))
        return line[0].upper() + line[1:]

    summary = Summary(headline(verb.base), headline(verb.synonym))
    # With no name or number, it would be about nothing in particular.
    is_specific = re.search(r"\d|(?<!^)\b[A-Z]", f"{subject} {rest}")
    return summary if is_specific and len(summary.paraphrase.split()) in _WORDS else None


def _frame(root: Token) -> str:
    following = {child.dep_: child for child in root.rights}
    if "dobj" in following:
        return "object"
    if "xcomp" in following:
        return "infinitive" if root.nbor().lower_ == "to" else ""
    return "clause" if "ccomp" in following else "alone"


def _is_plain_fact(root: Token, helpers: list[str]) -> bool:
    """Not denied, hedged, passive or conditional."""
    if any(token.lower_ in ("if", "unless", "would", "could", "might") for token in root.doc):
        return False
    if any(
        child.dep_ == "advmod" and child.lower_ not in ("now", "already", "however", "also") for child in root.lefts
    ):
        return False
    match helpers:
        case []:
            return root.tag_ in ("VBD", "VBZ", "VBP")
        case ["will"]:
            return root.tag_ == "VB"
        case ["has" | "have"]:
            return root.tag_ == "VBN"
        case ["is" | "are"]:
            return root.tag_ == "VBG"
    return False


def _subject(head: Token) -> str | None:
    """The subject without its asides. Of "the coach, Ann Lee," the name is kept."""
    if not head.tag_.startswith("NN") or head.left_edge.tag_ == "VBG":
        return None
    named = [child for child in head.rights if child.dep_ == "appos" and child.tag_ == "NNP"]
    if named and head.tag_ == "NN":
        head = named[0]
    words = []
    for token in head.doc[head.left_edge.i : head.right_edge.i + 1]:
        if token.text in (",", "–", "("):
            # Only an aside may be cut off. A list, or anything else, would be left in pieces.
            after = token.nbor() if token.i < head.right_edge.i else None
            aside = not after or any(t.dep_ in (*_ASIDES, "acl") and t.i > token.i for t in (after, *after.ancestors))
            if token.i < head.i or not aside:
                return None
            break
        words.append(token.text_with_ws)
    subject = "".join(words).strip()
    # A bare "The company" would lose its only link to who is meant.
    return subject if len(words) <= 8 and re.search(r"[A-Z]|\d", _ARTICLE.sub("", subject)) else None


def _predicate(root: Token) -> str | None:
    """What follows the verb, in whole phrases, up to the first that starts a new thought."""
    end = root.i + 1
    for child in root.rights:
        phrase = root.doc[child.left_edge.i : child.right_edge.i + 1]
        is_purpose = child.dep_ == "advcl" and phrase[0].lower_ == "to"
        is_setting = phrase[0].lower_ in ("after", "amid", "despite", "following", "before", "while", "since")
        if child.dep_ in ("punct", "cc", "conj") or (child.dep_ == "advcl" and not is_purpose) or is_setting:
            break
        pause = next((token for token in phrase if token.text in (",", "–", "(")), None)
        if pause is not None:
            whole = pause.i + 1 < len(root.doc) and pause.nbor().lower_ in (
                "which",
                "who",
                "including",
                "where",
                "the",
                "a",
            )
            end = pause.i if whole else end
            break
        if end > root.i + 1 and phrase.end - root.i > _WORDS[-1]:
            break
        end = phrase.end
    last = root.doc[end - 1]
    core = [child.i for child in root.rights if child.dep_ in ("dobj", "xcomp", "ccomp")]
    if any(i >= end for i in core) or last.tag_ in ("IN", "DT", "CC", "TO", "POS", "HYPH"):
        return None
    # Stopping just before a verb or a noun means that the parse has cut a phrase in two.
    if end < len(root.doc) and root.doc[end].tag_.startswith(("NN", "JJ", "CD", "VBP", "VBZ", "VBD", "HYPH")):
        return None
    return root.doc[root.i + 1 : end].text.removeprefix("that ")


def _is_plural(subject: Token, root: Token, helpers: list[str]) -> bool:
    if helpers and helpers[0] in _HAVE_OR_BE:
        return helpers[0] in ("have", "are")
    if root.tag_ in ("VBZ", "VBP"):
        return root.tag_ == "VBP"
    return subject.tag_ in ("NNS", "NNPS") or any(child.dep_ == "conj" for child in subject.rights)
