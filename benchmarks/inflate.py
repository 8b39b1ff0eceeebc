"""Large inputs, made by varying real ones so that no cache or deduplication has anything to gain."""

import csv
import io
import random
from datetime import timedelta
from itertools import count

from guardian_rte.pairs.pair import Pair
from guardian_rte.store.database import Database


def pairs(database: Database, size: int) -> None:
    """Add earlier days of pairs, up to about `size`. They are the stored ones, with 40% of the words drawn anew."""
    columns = "day, couple, label, text, hypothesis, article, url, section"
    real = database.rows(f"SELECT {columns} FROM pairs ORDER BY day, couple, label")
    words, rng = [word for row in real for word in row[3].split()], random.Random(0)
    days = sorted({row[0] for row in real})
    earlier = (days[0] - timedelta(n) for n in count(1))
    for _ in range(round(size * 1.02 / len(real)) - 1):
        moved = dict(zip(days, earlier, strict=False))
        for old, new in moved.items():
            database.rows(
                "INSERT INTO builds SELECT edition, %s, 0, recipe, counts FROM builds WHERE day = %s", new, old
            )
        table = io.StringIO()
        for day, couple, label, *sides, article, url, section in real:
            sides = [" ".join(rng.choice(words) if rng.random() < 0.4 else w for w in side.split()) for side in sides]
            key = Pair(label, *sides, article).key
            csv.writer(table).writerow(
                [key, f"{{{key}}}", moved[day], couple, label, *sides, article, url, section, "classic", False]
            )
        table.seek(0)
        with database.link.cursor() as cursor:
            cursor.copy_expert(f"COPY pairs (key, repeats_on, {columns}, edition, edited) FROM STDIN CSV", table)
    database.rows("ANALYZE")
