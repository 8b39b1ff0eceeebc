"""Each day's split, and the pairs that would carry a sentence from one split into another."""

import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import date
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from guardian_rte.pairs.pair import StoredPair

SPLITS = ("train", "validation", "test")
# Two sentences are near-duplicates when they share this much of all their distinct words.
LIKENESS = 0.8

_WORD = re.compile(r"\w+")
# MinHash. Sentences at the limit share a band 99.8% of the time, and at 0.85, all but once in 10,000.
_BANDS, _ROWS = 20, 6
_MULTIPLIERS = np.array([zlib.crc32(b"times %d" % n) * 2 + 1 & 0xFFFFFFFF for n in range(_BANDS * _ROWS)], np.uint32)
# Of a signature's 120 bits, 12 differ at the limit on average, and over 28 almost never.
_MOST_BITS = 28
# Common words make some buckets huge, so only this many of a bucket's earliest sentences are compared.
_MOST_COMPARED = 16
_BATCH = 200
_QUERIES = 200_000


def split_of(day: date) -> str:
    """Any ten days in a row have all three, and no split keeps to one weekday."""
    return {7: "validation", 8: "test"}.get(day.toordinal() % 10, "train")


def crossing(pairs: Iterable[StoredPair], scratch: Path) -> Any:
    """For pairs in order of day, which to leave out: both pairs of each couple with a side that an earlier day
    has in another split, exactly or nearly. Words and keys wait on disk."""
    with ExitStack() as stack:
        spools = [stack.enter_context(tempfile.TemporaryFile(dir=scratch)) for _ in range(5 + _BANDS)]
        for batch in _batches(pairs):
            sides = [_words(side) for stored in batch for side in (stored.pair.text, stored.pair.hypothesis)]
            sizes = np.array([len(side) for side in sides], np.uint32)
            hashes = np.fromiter(chain.from_iterable(sides), np.uint32)
            keys, signatures = _min_hashes(hashes, sizes)
            splits = np.array([SPLITS.index(split_of(stored.day)) for stored in batch], np.int8).repeat(2)
            couples = np.array([stored.day.toordinal() << 32 | stored.couple for stored in batch], np.int64)
            for spool, values in zip(spools, (hashes, sizes, signatures, splits, couples, *keys), strict=True):
                spool.write(values.tobytes())
        if not spools[0].tell():
            return np.zeros(0, bool)
        for spool in spools:
            spool.seek(0)
        words, bands = spools[0], spools[5:]
        sizes, signatures, splits, couples = (
            np.frombuffer(spool.read(), kind)
            for spool, kind in zip(spools[1:5], ("u4", "2u8", "i1", "i8"), strict=True)
        )
        ends, repeated = np.cumsum(sizes, dtype=np.int64) * 4, np.zeros(len(sizes), bool)

        def read(side: int) -> set[int]:
            size = int(sizes[side]) * 4
            return set(memoryview(os.pread(words.fileno(), size, int(ends[side]) - size)).cast("I"))

        for band in bands:
            for later, earlier in _candidates(np.frombuffer(band.read(), np.uint32), splits, signatures, repeated):
                first, second = read(later), read(earlier)
                repeated[later] = len(first & second) >= LIKENESS * len(first | second) - 1e-9
    return np.isin(couples, couples[repeated.reshape(-1, 2).any(axis=1)], kind="sort")


def _batches(pairs: Iterable[StoredPair]) -> Iterator[list[StoredPair]]:
    remaining = iter(pairs)
    return iter(lambda: list(islice(remaining, _BATCH)), [])


def _words(side: str) -> set[int]:
    return set(map(zlib.crc32, " ".join(_WORD.findall(side.casefold()) or [side]).encode().split(b" ")))


def _min_hashes(hashes: Any, sizes: Any) -> tuple[Any, Any]:
    """Each sentence's key in each band, and its signature of one bit from each MinHash."""
    least = np.minimum.reduceat(_MULTIPLIERS[:, None] * hashes, (np.cumsum(sizes) - sizes).astype(np.intp), axis=1)
    least *= np.uint32(0x9E3779B1)
    keys = (least ^ least >> 15).reshape(_BANDS, _ROWS, -1).sum(axis=1, dtype=np.uint32)
    bits = np.zeros((len(sizes), 128), bool)
    bits[:, : len(least)] = (least >> 31).T
    return keys, np.packbits(bits, axis=1).view(np.uint64)


def _candidates(keys: Any, splits: Any, signatures: Any, settled: Any) -> Iterator[tuple[int, int]]:
    """Sentences, each with a like and earlier one of another split. `settled` may change meanwhile."""
    order = np.argsort(keys, kind="stable").astype(np.uint32)
    ordered = keys[order]
    twin = ordered[1:] == ordered[:-1]
    order = order[np.r_[twin, False] | np.r_[False, twin]]
    for split in range(len(SPLITS)):
        own = splits[order] == split
        pool, queries = order[~own], order[own & ~settled[order]]
        pool_keys = keys[pool]
        for start in range(0, len(queries), _QUERIES):
            later = queries[start : start + _QUERIES]
            at = np.searchsorted(pool_keys, keys[later])
            for _ in range(_MOST_COMPARED):
                later, at = later[at < len(pool)], at[at < len(pool)]
                open_ = (pool_keys[at] == keys[later]) & (pool[at] < later) & ~settled[later]
                later, at = later[open_], at[open_]
                alike = np.bitwise_count(signatures[later] ^ signatures[pool[at]]).sum(axis=1) <= _MOST_BITS
                yield from zip(later[alike].tolist(), pool[at[alike]].tolist(), strict=True)
                at = at + 1
