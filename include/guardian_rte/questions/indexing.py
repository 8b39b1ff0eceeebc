"""Indexing whole articles for questions. Like a build, it does only the days that have changed."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

import orjson
from lxml import etree
from tqdm import tqdm

from guardian_rte.article import Result, field
from guardian_rte.questions import mentions
from guardian_rte.store import articles, knowledge
from guardian_rte.store.database import Database
from guardian_rte.store.knowledge import Indexed, Known
from guardian_rte.text import model
from guardian_rte.text.prose import plain_headline

log = logging.getLogger(__name__)

# Raise this when a change to the code can change the index.
VERSION = 1
_DAYS_TOGETHER = 31
# Only the commonest new names of those days go to spaCy, each in a few of its sentences.
_MOST_SORTED, _VOTES, _AROUND = 8_000, 3, 25
_HTML = etree.HTMLParser(encoding="utf-8", remove_comments=True)
_KINDS = {"PERSON": "person", "GPE": "place", "LOC": "place", "ORG": "organisation"}


def update(database: Database) -> int:
    """Gives how many days it indexed."""
    if not knowledge.pending(database, VERSION):
        return 0
    with database.lock("index"):
        days = knowledge.pending(database, VERSION)
        log.info("Indexing the names of %d days.", len(days))
        for start in tqdm(range(0, len(days), _DAYS_TOGETHER), "Indexing", unit=" months", leave=False, disable=None):
            _index(database, days[start : start + _DAYS_TOGETHER])
        knowledge.analyse(database)
    return len(days)


def _index(database: Database, days: Sequence[date]) -> None:
    fingerprints, rows, facts, uses, words = {}, [], {}, Counter[tuple[str, ...]](), Counter[str]()
    seen: dict[str, list[tuple[str, str]]] = defaultdict(list)
    counts = Counter[str]()
    for day in days:
        stored, fingerprints[day] = articles.of_day(database, day)
        for result in (orjson.loads(each.result) for each in stored if not each.withdrawn):
            headline = plain_headline(field(result, "headline") or result.get("webTitle") or "")
            text = _text(headline, result)
            names, authors, section = (
                mentions.names_in(text),
                mentions.authors_of(result),
                str(result.get("sectionId") or ""),
            )
            rows.append(Indexed(result["id"], section, headline, authors, f" {' | '.join(names)} "))
            words.update(set(text.split()))
            counts.update(names.keys())
            for name, at in names.items():
                if len(seen[name]) < _VOTES:
                    seen[name].append((result["id"], _around(text, at, len(name))))
            for fact in _facts(section, str(result.get("sectionName") or section), authors):
                facts[fact] = result["id"]
                uses[fact] += 1
    # A word that is often in lower case has its capital only from opening a sentence.
    proper = [name for name, count in counts.most_common() if name.isupper() or 3 * words[name.lower()] < 2 * count]
    done = knowledge.sorted_names(database, proper)
    new = [name for name in proper if name not in done][:_MOST_SORTED]
    known = [Known(*fact, uses[fact], article) for fact, article in facts.items()]
    for name, kind in zip(new, _kinds([(name, [text for _, text in seen[name]]) for name in new]), strict=True):
        for phrase in {name, name.rpartition(" ")[2]} if kind == "person" else {name}:
            known.append(Known(mentions.key_of(phrase), kind, name, counts[name], seen[name][0][0]))
    knowledge.save(database, fingerprints, VERSION, rows, known)


def _text(headline: str, result: Result) -> str:
    """With its headings, lists and quotations, but not its captions or links to other articles."""
    markup = "<p>".join(["<body>", *(str(field(result, name) or "") for name in ("standfirst", "body"))])
    page = etree.fromstring(markup.encode(), _HTML)
    etree.strip_elements(page, "figure", "aside", "script", "style", with_tail=False)
    etree.strip_tags(page, "a", "b", "i", "em", "strong", "span", "sup", "sub", "cite")
    text = "\n".join([headline, *page.itertext(), str(field(result, "bodyText") or "")])
    return text.replace("’", "'").replace("\xa0", " ")


def _around(text: str, at: int, length: int) -> str:
    before, after = text[max(0, at - _AROUND) : at], text[at + length : at + length + _AROUND]
    before = before.rpartition("\n")[2] if "\n" in before else before.partition(" ")[2]
    return before + text[at : at + length] + (after.partition("\n")[0] if "\n" in after else after.rpartition(" ")[0])


def _facts(section: str, title: str, authors: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    for phrase in {section, section.replace("-", " "), title, title.replace("&", "and"), re.sub(" news$", "", title)}:
        if 0 < len(phrase) <= mentions.MOST_CHARACTERS >= len(section):
            yield mentions.key_of(phrase), "section", section
    for author in authors:
        for phrase in {author, author.rpartition(" ")[2]}:
            yield mentions.key_of(phrase), "author", author


def _kinds(names: Sequence[tuple[str, list[str]]]) -> Iterator[str]:
    docs = model.entity_recogniser().pipe((text for _, texts in names for text in texts), batch_size=256)
    for name, texts in names:
        votes = Counter(
            _KINDS.get(entity.label_, "name")
            for _ in texts
            for entity in next(docs).ents
            if mentions.without_title(entity.text.removesuffix("'s").removeprefix("the ")) == name
        )
        kind = votes.most_common(1)[0][0] if votes else "name"
        # The model takes many one-word firms, clubs and slogans for people, and people are named in full.
        yield "name" if kind == "person" and " " not in name else kind
