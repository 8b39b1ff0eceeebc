"""Why an article gave the pairs it did, worked out again from its day."""

import re
from dataclasses import dataclass
from datetime import date

from guardian_rte.article import storable
from guardian_rte.errors import Failure
from guardian_rte.pairs.pair import Candidate, Reason
from guardian_rte.settings import Settings
from guardian_rte.stages.editions import editions
from guardian_rte.store import articles, builds
from guardian_rte.store.database import Database


@dataclass(frozen=True, slots=True)
class Explanation:
    """`reason` is why the whole article is left out. `candidates` are by edition."""

    article: str
    day: date | None
    reason: str | None
    candidates: dict[str, list[Candidate]]


def article_id(name: str) -> str:
    """An id, given either that or the article's address."""
    return re.sub(r"^\w+://[^/]*/([^?#]*).*", r"\1", storable(name).strip()).strip("/")


def explain(database: Database, settings: Settings, name: str) -> Explanation:
    name = article_id(name)
    day = articles.day_of(database, name)
    if day is None:
        if refusal := articles.refusal_of(database, name):
            return Explanation(name, None, refusal, {})
        raise Failure(f"No article {name!r} is stored. Give an id such as world/2019/jan/01/slug, or its URL.")
    candidates = {}
    for edition in editions(database, settings):
        built = edition.work_out(database, day)
        if isinstance(story := built.stories.get(name), Reason):
            return Explanation(name, day, story, {})
        repeats = builds.repeated(database, edition.name, day, {key for couple in built.couples for key in couple.keys})
        own = [c for c in built.candidates if c.pair.article == name]
        crossing = builds.crossings(database, edition.name, {c.pair.key for c in own if not c.reason})
        lost = {c.pair: Reason.IN_ANOTHER_SPLIT for c in own if c.pair.key in crossing}
        lost |= {p: Reason.REPEATED for c in built.couples if not repeats.isdisjoint(c.keys) for p in (c.true, c.false)}
        candidates[edition.name] = [Candidate(c.pair, c.reason or lost.get(c.pair)) for c in own]
    return Explanation(name, day, None, candidates)
