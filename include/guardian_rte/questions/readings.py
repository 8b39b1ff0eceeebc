"""A question's candidate logical forms, each with a canonical utterance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from typing import Any

from guardian_rte.questions.spotting import Span
from guardian_rte.store.queries import DIMENSIONS, ENTITIES, Query

NO_READING = "something else"
_SEVERAL = 10
_MOST_NAMES = 5
# The ranker sees these in place of the phrases, so that it learns wording and not names.
_STAND_INS = {
    "period": ["Monday"] * 3,
    "k": ["ten"] * 3,
    "label": ["true"] * 3,
    "edition": ["classic"] * 3,
    "section": ["gardening", "cookery", "cookery"],
    "section or name": ["Wales", "Spain", "Spain"],
    "author": ["Taylor", "Baker", "Baker"],
    "mention": ["Smith", "Jones", "Jones"],
}
STAND_INS = frozenset(word.lower() for words in _STAND_INS.values() for word in words)
_NEGATION = re.compile(
    r"(?i)\b(?:not|never|without|no|neither|nor|except|excluding|omit\w*"
    r"|other than|outside|apart from|besides|leaves? out|leaving out)\b|n't\b"
)
_PLURALS = {"person": "people", "day": "days"}
_SAID_IN_PLURAL = {
    "section": "sections|desks|categories|departments",
    "author": "authors|writers|journalists|reporters|contributors|columnists|bylines",
    "day": "days|dates",
    "month": "months",
    "person": "people|persons|individuals|figures",
    "place": "places|locations",
    "organisation": "organi[sz]ations|orgs|institutions",
}


@dataclass(frozen=True)
class Reading:
    """`utterance` has stand-ins for its phrases. `query` is None for the reading that nothing fits."""

    query: Query | None
    utterance: str
    spans: Sequence[tuple[Span, str]] = ()


def with_stand_ins(question: str, spans: Sequence[Span]) -> tuple[str, list[str]]:
    """The question as the ranker sees it, and each span's stand-in."""
    text, at, sorts, words = "", 0, [], []
    for span in spans:
        sort = next(name for name in _STAND_INS if name in span.roles)
        sorts.append(sort := "section or name" if sort == "section" and "mention" in span.roles else sort)
        words.append(_STAND_INS[sort][min(2, sorts.count(sort) - 1)])
        text, at = text + question[at : span.start].lower() + words[-1], span.end
    text += question[at:].lower()
    return text[:1].upper() + text[1:], words


def readings(question: str, spans: Sequence[Span], stand_ins: Sequence[str], edition: str) -> list[Reading]:
    """Every span has a part in every reading, so that nothing that was asked for is dropped."""
    found = [Reading(None, NO_READING)]
    if sum(len(span.roles) > 1 for span in spans) > _MOST_NAMES:
        return found
    for roles in product(*(span.roles for span in spans)):
        if (filters := _filters(question, spans, roles)) is not None:
            real = _query(filters, [span.roles[role] for span, role in zip(spans, roles, strict=True)])
            shown = _query(filters, stand_ins, of_words=True)
            for changes in _targets(question, real) if real and shown else ():
                assert real and shown  # noqa: PT018
                query = replace(real, **changes, edition=real.edition or edition)
                words = replace(shown, **{name: value for name, value in changes.items() if name != "k"})
                found.append(Reading(query, canonical(words, stand_in=True), list(zip(spans, roles, strict=True))))
    return found


def canonical(query: Query, *, stand_in: bool = False) -> str:
    """In plain words, so it is also what the user is shown."""
    names = f"mention {(' or ' if query.any else ' and ').join(query.mentions)}" if query.mentions else ""
    clause = " but ".join(filter(None, [names, query.without and f"do not mention {query.without}"]))
    clause = f" that {clause}" if clause else ""
    source = f"articles in the {query.section} section" if query.section else "articles"
    source += f" by {query.author}" if query.author else ""
    when = (f" on {query.first}" if query.first else "") if stand_in else _dates(query.first, query.last)
    articles, count = f"{source}{clause}{when}", f"{query.k} " if query.k and query.k != 1 else ""
    end = "fewest" if query.fewest else "most"
    plural = _PLURALS.get(query.dimension or "", f"{query.dimension}s")
    label = "" if query.label is None else f"{str(query.label).upper() if not stand_in else query.label} "
    pairs = f"{f'{query.edition} ' if query.edition else ''}{label}pairs"
    if query.in_pair:
        pairs += f"{clause} in their own sentences{source.removeprefix('articles')}{when}"
    elif articles != "articles":
        pairs += f" from {articles}"
    return {
        "count_articles": f"number of {articles}",
        "list_articles": f"list of {count}{articles}",
        "latest_article": f"latest {count}of the {articles}",
        "earliest_article": f"earliest {count}of the {articles}",
        "first_day": f"date of the earliest of the {articles}",
        "last_day": f"date of the latest of the {articles}",
        "count_pairs": f"number of {pairs}",
        "list_pairs": f"list of {count}{pairs}",
        "top": f"{count}{plural if count else query.dimension} with the {end} {articles}",
        "count_distinct": f"number of different {plural} among {articles}",
        "list_distinct": f"list of different {plural} among {articles}",
    }[query.target]


def _dates(first: date | None, last: date | None) -> str:
    if first and last:
        return f", published on {first}" if first == last else f", published from {first} to {last}"
    return f", published on or after {first}" if first else f", published on or before {last}" if last else ""


def _filters(question: str, spans: Sequence[Span], roles: Sequence[str]) -> list[str] | None:
    """Each span's part: its role, or `without` after a negation, or `or` after that word."""
    parts: list[str] = []
    at = 0
    for span, role in zip(spans, roles, strict=True):
        between, at = question[at : span.start], span.end
        joined = re.search(r"(?i)\bor\b", between) or (
            parts[-1:] == ["without"] and re.fullmatch(r",? (?:and )?", between)
        )
        negated = _NEGATION.search(between)
        if (negated or joined) and (role != "mention" or (joined and parts[-1:] not in (["mention"], ["or"]))):
            return None
        parts.append("without" if negated else "or" if joined else role)
    single = [part for part in parts if part not in ("mention", "or", "period")]
    is_mixed = "or" in parts and parts.count("mention") > 1 and re.search(r"(?i)\band\b", question)
    return None if _NEGATION.search(question, at) or len(single) > len(set(single)) or is_mixed else parts


def _query(parts: Sequence[str], values: Sequence[Any], *, of_words: bool = False) -> Query | None:
    given = list(zip(parts, values, strict=True))
    days = [(value, value) if of_words else value for part, value in given if part == "period"]
    first, last = max((a for a, _ in days if a), default=None), min((b for _, b in days if b), default=None)
    if first and last and first > last:
        return None
    names = tuple(value for part, value in given if part in ("mention", "or"))
    single = {part: value for part, value in given if part not in ("mention", "or", "period")}
    return Query("", mentions=names, any="or" in parts, first=first, last=last, **single)


def _targets(question: str, query: Query) -> Iterator[dict[str, Any]]:
    for target in ("list_pairs",) if query.k else ("list_pairs", "count_pairs"):
        for in_pair in (False, True) if query.mentions or query.without else (False,):
            yield {"target": target, "in_pair": in_pair}
    if query.label is not None:
        return
    # An edition's name says that pairs are meant.
    if query.edition:
        return
    yield {"target": "list_articles"}
    several = re.search(r"(?i)(?:est|last|first|recent)(?: \w+){0,2} (?:articles|stories|pieces)\b", question)
    for target in ("latest_article", "earliest_article"):
        yield {"target": target, "k": query.k or (_SEVERAL if several else 1)}
    for dimension in DIMENSIONS:
        k = query.k or (_SEVERAL if re.search(rf"(?i)\b(?:{_SAID_IN_PLURAL[dimension]})\b", question) else 1)
        for fewest in (
            (False,) if dimension in ENTITIES and not re.search("(?i)least|fewest|rare", question) else (False, True)
        ):
            yield {"target": "top", "dimension": dimension, "k": k, "fewest": fewest}
    if not query.k:
        yield from ({"target": target} for target in ("count_articles", "first_day", "last_day"))
        yield from ({"target": t, "dimension": d} for t in ("count_distinct", "list_distinct") for d in DIMENSIONS)
