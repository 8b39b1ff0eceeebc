"""Why an article gave the pairs it did, worked out again from its day."""

import re
from dataclasses import dataclass
from datetime import date

from guardian_rte.article import storable
from guardian_rte.errors import Failure
from guardian_rte.pairs.pair import Pair, Reason
from guardian_rte.settings import Settings
from guardian_rte.stages import extract
from guardian_rte.store import articles, builds
from guardian_rte.store.database import Database


@dataclass(frozen=True, slots=True)
class Explanation:
    """`reason` is why the whole article is left out. A candidate with no reason is kept."""

    article: str
    day: date | None
    reason: str | None
    candidates: list[tuple[Pair, Reason | None]]


def article_id(name: str) -> str:
    """An id, given either that or the article's address."""
    return re.sub(r"^\w+://[^/]*/([^?#]*).*", r"\1", storable(name).strip()).strip("/")


def explain(database: Database, settings: Settings, name: str) -> Explanation:
    name = article_id(name)
    with database.transaction(frozen=True):
        day = articles.day_of(database, name)
        if day is None:
            if refusal := articles.refusal_of(database, name):
                return Explanation(name, None, refusal, [])
            raise Failure(f"No article {name!r} is stored. Give an id such as world/2019/jan/01/slug, or its URL.")
        built = extract.build_day(database, settings.rules, day)
        if isinstance(story := built.stories[name], Reason):
            return Explanation(name, day, story, [])
        keys = [pair.key for couple in built.couples for pair in couple]
        repeats = builds.repeated(database, extract.EDITION, day, keys)
    lost = {pair for couple in built.couples if repeats & {pair.key for pair in couple} for pair in couple}
    own = [candidate for candidate in built.candidates if candidate.pair.article == name]
    return Explanation(
        name, day, None, [(c.pair, c.reason or (Reason.REPEATED if c.pair in lost else None)) for c in own]
    )
