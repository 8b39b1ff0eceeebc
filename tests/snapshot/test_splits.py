import random
from collections import Counter
from datetime import date, timedelta

from guardian_rte.pairs.pair import Pair, StoredPair
from guardian_rte.snapshot.splits import crossing, split_of

TRAIN, VALIDATION = date(2025, 3, 3), date(2025, 3, 7)


def test_any_ten_days_have_every_split():
    assert Counter(split_of(TRAIN + timedelta(n)) for n in range(10)) == {"train": 8, "validation": 1, "test": 1}


def test_only_near_duplicates_of_another_split_go(tmp_path):
    rng = random.Random(0)

    def words(count):
        return [f"w{rng.randrange(10**9)}" for _ in range(count)]

    def stored(day, couple, text):
        return StoredPair(Pair(True, " ".join(text), " ".join(words(8)), ""), 0, day, couple, None, None)

    texts = [words(27) for _ in range(1_500)]
    # Two changed words of 27 leave a likeness of 0.86, and four leave 0.74.
    changed = [text[2:] + words(2) if n % 2 else text[4:] + words(4) for n, text in enumerate(texts)]
    days = ((TRAIN, texts), (TRAIN + timedelta(1), texts), (VALIDATION, changed))
    left_out = crossing((stored(day, n, text) for day, some in days for n, text in enumerate(some)), tmp_path)
    assert list(left_out) == [False] * 3_000 + [False, True] * 750
