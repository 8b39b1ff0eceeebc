"""The phrases of a question that stand for something in the corpus, and what each could be."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from guardian_rte.days import now
from guardian_rte.questions import mentions
from guardian_rte.questions.periods import NUMBERS, periods
from guardian_rte.store import knowledge
from guardian_rte.store.database import Database
from guardian_rte.store.knowledge import Known

_WORD = re.compile(r"\w+(?:(?:[-&]|'(?!s\b))\w+)*|&")
_LONGEST = 6
_OF_PAIRS = r"(?= (?:\w+ ){0,2}(?:pair|example|instance)|s\b)s?"
_LABELS = {
    False: rf"entailment (?:does not hold|fails)|not[ _-]entail\w+|non-?entail\w+|false|negative{_OF_PAIRS}",
    True: rf"entailment holds|true|entailed|entailing|positive{_OF_PAIRS}|(?<=labelled )entailment",
}
# What people call the Guardian's sections.
_SECTIONS = {
    **dict.fromkeys(("comment", "op-ed", "op-eds", "opinions"), "opinion"),
    **dict.fromkeys(("tv", "television", "tv and radio", "tv & radio"), "tv-and-radio"),
    **dict.fromkeys(("art", "arts", "art & design"), "artanddesign"),
    **dict.fromkeys(("movie", "movies", "films", "cinema"), "film"),
    **{"tech": "technology", "sports": "sport", "political": "politics", "lifestyle": "lifeandstyle", "book": "books"},
    **{"environmental": "environment", "soccer": "football", "theatre": "stage", "crossword": "crosswords"},
    **{"australian news": "australia-news", "gaming": "games", "legal": "law"},
}
_BEFORE_A_WRITER = re.compile(r"\b(?:by|bylined?(?: of)?) $", re.IGNORECASE)
_AFTER_A_WRITER = re.compile(r"'s byline| (?:(?:has|first|last|ever) )?(?:writes?|wrote|author|pen|file|publish)\b")
_BEFORE_ANY_ONE = re.compile(r"\b(?:which|each|at least|the|\w+est|first|last|recent) $", re.IGNORECASE)
_BEFORE_A_TOPIC = re.compile(r"\b(?:mention\w*|about|nam\w+|refer\w*(?: to)?) (?:the )?$", re.IGNORECASE)
_LEAST_USES = 3
_TOO_GENERAL = ("news", "global", "info", "cities", "community", "theguardian")


@dataclass(frozen=True)
class Span:
    """`roles` has the value for each thing that it could be. `authors` are the stored ones with this name."""

    start: int
    end: int
    roles: dict[str, Any]
    authors: Sequence[str] = ()


def spot(database: Database, question: str, vocabulary: Collection[str]) -> list[Span]:
    """In order. A phrase made of `vocabulary` alone is taken for a name only by its capitals."""
    latest: date = knowledge.last_day(database) or now().date()
    spans = [Span(p.start, p.end, {"period": (p.first, p.last)}) for p in periods(question, latest)]

    def add(new: Span) -> None:
        if all(new.end <= span.start or span.end <= new.start for span in spans):
            spans.append(new)

    for value, pattern in _LABELS.items():
        for match in re.finditer(rf"\b(?:{pattern})\b", question, re.IGNORECASE):
            add(Span(*match.span(), {"label": value}))
    for match in re.finditer(r"\b(?:classic|curated)\b", question, re.IGNORECASE):
        add(Span(*match.span(), {"edition": match[0].lower()}))
    words = [word for word in _WORD.finditer(question) if all(not s.start <= word.start() < s.end for s in spans)]
    for span in _names(database, question, words, vocabulary):
        is_the_paper = question[span.start : span.end].lower() in ("guardian", "the guardian")
        if is_the_paper and not _BEFORE_A_TOPIC.search(question, 0, span.start):
            continue
        is_a_writer = _BEFORE_A_WRITER.search(question, 0, span.start) or _AFTER_A_WRITER.match(question, span.end)
        # Or else an author who is not stored would be answered for as a mention.
        is_unknown = is_a_writer and span.roles.keys() == {"mention"}
        add(replace(span, roles={"author": span.roles["mention"]}) if is_unknown else span)
    for word in words:
        number = NUMBERS.get(word[0].lower()) or (word[0].isdecimal() and len(word[0]) < 5 and int(word[0]))
        if number and not (number == 1 and _BEFORE_ANY_ONE.search(question, 0, word.start())):
            add(Span(*word.span(), {"k": number}))
    return sorted(spans, key=lambda span: span.start)


def _names(
    database: Database, question: str, words: Sequence[re.Match[str]], vocabulary: Collection[str]
) -> Iterator[Span]:
    def phrase(first: int, last: int) -> str:
        return question[words[first].start() : words[last].end()]

    keys = {mentions.key_of(phrase(a, b)) for a in range(len(words)) for b in range(a, min(a + _LONGEST, len(words)))}
    known: dict[str, list[Known]] = {}
    for row in knowledge.look_up(database, keys | {_SECTIONS[key] for key in keys & _SECTIONS.keys()}):
        known.setdefault(row.key, []).append(row)
    # Capitals say nothing in a question that has them on every word.
    shouts = sum(word[0][0].isupper() and word[0].lower() in vocabulary for word in words[1:]) > max(1, len(words) // 3)

    def is_capital(at: int) -> bool:
        word = words[at][0]
        opens = bool(re.search(r"(?:^\W*|[?!:] |\w{4}\. )$", question[: words[at].start()]))
        ordinary = word.lower() in vocabulary and (opens or shouts or word in ("I", "RTE", "NLI"))
        # An opening word that no article has as a name, with none after it, is a word that was never taught.
        if opens and mentions.key_of(word) not in known and at + 1 < len(words) and words[at + 1][0].islower():
            return False
        return bool(re.fullmatch(mentions.CAPITALISED, word)) and not ordinary

    at = 0
    while at < len(words):
        run = at
        while (
            is_capital(run)
            and run + 1 < len(words)
            and is_capital(run + 1)
            and question[words[run].end() : words[run + 1].start()] in (" ", ". ")
        ):
            run += 1
        for last in range(min(at + _LONGEST, len(words)) - 1, at - 1, -1):
            text, after = phrase(at, last), question[words[last].end() :]
            key = mentions.key_of(mentions.without_title(text))
            rows = known.get(key, []) + [row for row in known.get(_SECTIONS.get(key, ""), []) if row.kind == "section"]
            if key in _TOO_GENERAL and not after.startswith(" section"):
                rows = [row for row in rows if row.kind != "section"]
            ends = {form for end in (at, last) for form in (words[end][0].lower(), words[end][0].removesuffix("s"))}
            is_rare = at == last and all(row.uses < _LEAST_USES and row.kind != "author" for row in rows)
            is_plain = not is_capital(at) and (any(end in vocabulary for end in ends) or (is_rare))
            if is_plain or (last < run):
                rows = [
                    row
                    for row in rows
                    if row.kind == "section" and (last >= run or not is_capital(last + 1) or " " in key)
                ]
            if span := _span(words[at].start(), words[last].end(), text, rows, is_capital(at) and last == run):
                yield span
                at = last
                break
        at += 1


def _span(start: int, end: int, text: str, rows: Sequence[Known], is_capitalised: bool) -> Span | None:
    roles: dict[str, Any] = {}
    typed = mentions.without_title(text)
    sections, authors = ([row.name for row in rows if row.kind == kind] for kind in ("section", "author"))
    names = [row.name for row in rows if row.kind not in ("section", "author")]
    if sections:
        roles["section"] = sections[0]
    if authors and (is_capitalised or not sections):
        roles["author"] = authors[0]
    spellings = [name if mentions.key_of(name) == mentions.key_of(typed) else name.rpartition(" ")[2] for name in names]
    if is_capitalised or (spellings and not sections):
        roles["mention"] = typed if typed in spellings or not spellings else spellings[0]
    return Span(start, end, roles, authors) if roles else None
