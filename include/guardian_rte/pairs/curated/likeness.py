"""Keys that two tellings of one story very probably share, and two different stories do not (MinHash)."""

import hashlib
import struct

from guardian_rte.pairs.pair import key_of

# Sentences with 80% of their content words in common share a key 99.8% of the time, and with 30%, 1.4%.
_BANDS, _ROWS = 20, 6


def story_keys(words: frozenset[str]) -> tuple[int, ...]:
    size = _BANDS * _ROWS
    hashes = [struct.unpack(f"<{size}I", hashlib.shake_128(word.encode()).digest(4 * size)) for word in words]
    least = [min(column) for column in zip(*hashes, strict=True)]
    return tuple(key_of(f"{start} {least[start : start + _ROWS]}") for start in range(0, len(least), _ROWS))
