"""The statements in an article's headline and standfirst, which serve as hypotheses."""

import re
from collections.abc import Sequence

from guardian_rte.pairs.curated import lexicon
from guardian_rte.pairs.curated.wording import even_typography
from guardian_rte.pairs.story import Story
from guardian_rte.text.model import parser

_NOT_NEWS_TAGS = frozenset(
    f"tone/{tone}"
    for tone in "comment editorials letters reviews obituaries recipes quizzes advertisement-features".split()
)
_NOT_NEWS_SECTIONS = frozenset({"commentisfree", "crosswords", "food", "info", "membership", "theobserver"})
_NOT_NEWS = re.compile(
    r"\breviews?(?: roundup)?(?: [–-] |$|:)|\b(?:obituary|recipes?|quiz)$|^(?:The \w+ view|Letters?:)"
    r"|^[^:]*(?:briefing|[Mm]ail|First Thing|Update|roundup|rumours|diary|best TV):|\| "
)
_FORMAT_ENDING = re.compile(r" – (?:(?:a |in )?[\w-]+(?: essay| report)?|as it happened)!?$")
_SOURCE_ENDING = re.compile(r" – (report|study|survey|poll|research)s?$")
_OPENS_NO_STATEMENT = re.compile(
    r"(?:How|Why|What|When|Where|Who|Which|Inside|Meet|From|And|But|Plus|So|Yet|He|She|It|They|His|Her|Their|This|These"
    r"|That|There|Here|Is|Are|Can|Could|Should|Will|Do|Does|Don't|Did|Has|Have|Let|Now|Just|If|Read|Follow|Sign)\b"
)
_SPEAKS_TO_THE_READER = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Yy]our|[Mm]y|me|[Oo]ur|us|writes|explains|talks)\b")
_ATTRIBUTED = re.compile(
    r"^(?:[A-Z][\w'.-]* ){0,3}[A-Z][\w'.-]*: |^[^:]{0,99}(?:check|claim|say|warn|tell|false|myth)[^:]{0,99}: | – "
)
_QUOTED = re.compile(r'"[^"]*"')
_WORDS = range(5, 23)


def is_news(story: Story) -> bool:
    """Opinion and reviews argue a headline over a whole piece, and digests join several stories in one."""
    return not (story.section in _NOT_NEWS_SECTIONS or story.tags & _NOT_NEWS_TAGS or _NOT_NEWS.search(story.title))


def statement_in(line: str) -> str | None:
    """The part of a headline that may be a statement, without its label, opening quotation or ending."""
    line = _FORMAT_ENDING.sub("", _SOURCE_ENDING.sub("", even_typography(line)))
    # "Fact check: X stole it" and "X stole it – or so they say" must not become bare accusations.
    if _ATTRIBUTED.search(line) and lexicon.HARM.search(line):
        return None
    if ": " in line:
        head, _, tail = line.rpartition(": ")
        # "Mayor resigns after vote: "I have had enough"" has its statement first.
        line = head if tail.startswith('"') and tail.endswith('"') else tail
    if " – " in line:
        line = line.partition(" – ")[0] if line.count(" – ") == 1 else ""
    line = line.strip().removesuffix(".")
    line = line[:1].upper() + line[1:] if line[:2].islower() else line
    unquoted = _QUOTED.sub("", line)
    if (
        len(line.split()) not in _WORDS
        or len(unquoted.split()) < 3
        or re.search(r'[?!:;"]|\.\.\.|\w\w\. ', unquoted)
        or _OPENS_NO_STATEMENT.match(line)
        or _SPEAKS_TO_THE_READER.search(line)
    ):
        return None
    return line


def have_verbs(lines: Sequence[str]) -> list[bool]:
    """Whether each line says something about a subject. A headline may leave out "is" or "will"."""
    return [
        doc[0].tag_ not in ("VB", "IN", "MD", "VBG")
        and any(
            token.tag_ in ("VBZ", "VBP", "VBD", "VBN", "MD")
            or (token.tag_ == "VB" and doc[token.i - 1].lower_ == "to")
            or token.text in lexicon.HEADLINE_VERBS
            for token in doc[1:]
        )
        for doc in parser().pipe(lines, batch_size=64, disable=["parser"])
    ]
