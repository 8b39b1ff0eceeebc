"""Large inputs, made by varying real ones so that no cache or deduplication has anything to gain."""

import csv
import io
import random
import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count, islice
from pathlib import Path

import orjson

from benchmarks import harness
from guardian_rte.days import DAY, timestamp
from guardian_rte.pairs.pair import Pair
from guardian_rte.source.dumps import Found, read_dumps
from guardian_rte.store.database import Database

START = datetime(2022, 1, 1, tzinfo=UTC)
A_DAY = 200
_VARIED = re.compile(r"<[^>]*>|&\w+;|\b(?:[A-Z][a-z]{3,}|\d\d\d?)\b")


@cache
def real() -> list[dict]:
    results = (item.result for item in read_dumps(harness.months()) if isinstance(item, Found))
    return [result for result in results if result["type"] == "article" and result["fields"].get("body")]


def articles(size: int, start: datetime = START, a_day: int = A_DAY) -> Iterator[dict]:
    """The real ones again and again, each time with other names and numbers throughout."""
    words = Counter(word for result in real()[::5] for word in re.findall("[A-Za-z]+", result["fields"]["body"]))
    names = sorted(word for word, n in words.items() if word.istitle() and len(word) > 3 and word.lower() not in words)
    rng, numbers = random.Random(0), [str(number) for number in range(10, 1000)]

    def endless() -> Iterator[dict]:
        for copy in count():
            other = {a: b for some in (names, numbers) for a, b in zip(some, rng.sample(some, len(some)), strict=True)}
            for result in real():
                fields = dict(result["fields"])
                for name in fields.keys() & {"headline", "standfirst", "body"} if copy else ():
                    fields[name] = _VARIED.sub(lambda match, other=other: other.get(match[0], match[0]), fields[name])
                yield result | {"id": f"{result['id']}-{start:%Y%m%d}-{copy}", "fields": fields}

    for number, result in enumerate(islice(endless(), size)):
        result["webPublicationDate"] = result["fields"]["lastModified"] = timestamp(start + number * DAY / a_day)
        yield result


def dump(results: list[dict], path: Path) -> Path:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE) for result in results)
    return path


def store(database: Database, first: int, last: int) -> None:
    """Add those numbered copies of the first year or so, as earlier days that are built and indexed already.

    A copy's pairs have 40% of their words drawn anew. Its articles are never read, and so keep their text.
    """
    columns = "day, couple, label, text, hypothesis, article, url, section"
    original = f"day BETWEEN '{START.date()}' AND '{START.date() + 399 * DAY}'"
    pairs = database.rows(f"SELECT {columns} FROM pairs WHERE edition = 'classic' AND {original} ORDER BY 1, 2, 3")
    words = [word for row in pairs[:10_000] for word in row[3].split()]
    for copy in range(first, last + 1):
        shift, rng = timedelta(400 * copy), random.Random(copy)
        database.rows(
            f"""
            INSERT INTO articles SELECT id || '-{copy}', (day - %s)::date, published - %s, modified, has_body, has_tags,
                sha256(hash || '{copy}'), now(), now(), false, NULL, result FROM articles WHERE {original};
            INSERT INTO builds SELECT edition, days.day, days.fingerprint, recipe, counts
                FROM (SELECT * FROM builds WHERE {original}) AS old JOIN days ON days.day = old.day - %s;
            INSERT INTO complete_days SELECT (day - %s)::date FROM days WHERE {original};
            INSERT INTO indexed_articles SELECT id || '-{copy}', (day - %s)::date, published - %s, section, headline,
                authors, mentions FROM indexed_articles WHERE {original};
            INSERT INTO indexed_days SELECT days.day, days.fingerprint, version
                FROM (SELECT * FROM indexed_days WHERE {original}) AS old JOIN days ON days.day = old.day - %s
            """,
            *[shift] * 7,
        )
        table = io.StringIO()
        for day, couple, label, *sides, article, url, section in pairs:
            sides = [" ".join(rng.choice(words) if rng.random() < 0.4 else w for w in side.split()) for side in sides]
            key, source = Pair(label, *sides, article).key, (f"{article}-{copy}", url, section)
            csv.writer(table).writerow(
                [key, f"{{{key}}}", day - shift, couple, label, *sides, *source, "classic", False]
            )
        table.seek(0)
        with database.link.cursor() as cursor:
            cursor.copy_expert(f"COPY pairs (key, repeats_on, {columns}, edition, edited) FROM STDIN CSV", table)
    database.rows("VACUUM ANALYZE")
