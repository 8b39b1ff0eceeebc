"""A phrase table, learned from pairs of sentences that say the same."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise, product

from guardian_rte.words.analysis import CONTENT, Words

LONGEST = 3
_LEAST_COUNT = 2
_MOST_GUESSES = 9

Entry = tuple[str, str]


def entries(first: Words, second: Words) -> set[Entry]:
    """What takes each other's place between the words that two sentences share."""
    old, new = ([word.lemma for word in side] for side in (first, second))
    found = {
        (" ".join(old[a:b]), " ".join(new[c:d]))
        for change, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if change == "replace" and b - a <= LONGEST and d - c <= LONGEST
    }
    # Words that moved have no such place. Where few are left over, they probably go together.
    shared = set(old) & set(new)
    left, right = ({w.lemma for w in side if w.pos in CONTENT} - shared for side in (first, second))
    return found | (set(product(left, right)) if len(left) * len(right) <= _MOST_GUESSES else set())


def cooccurrences(first: Words, second: Words) -> set[Entry]:
    """Each word and two-word phrase of one sentence, with each word of the other."""
    old = [word.lemma for word in first]
    return set(product([*old, *map(" ".join, pairwise(["^", *old]))], [word.lemma for word in second]))


@dataclass
class PhraseTable:
    counts: dict[str, dict[str, int]] = field(default_factory=dict)

    @classmethod
    def learn(cls, pairs: Iterable[tuple[Words, Words]], *, loose: bool = False) -> PhraseTable:
        """A `loose` table is for a few fixed utterances, whose words line up with no part of their paraphrases."""
        table, found = cls(), cooccurrences if loose else entries
        for (old, new), count in sorted(Counter(entry for pair in pairs for entry in found(*pair)).items()):
            if count >= _LEAST_COUNT:
                table.counts.setdefault(old, {})[new] = count
        return table

    def rewordings(self, phrase: str, own: Iterable[Entry] = ()) -> list[str]:
        """`own` are a training pair's own entries. Counted in, they would give its label away."""
        return [new for new, n in self.counts.get(phrase, {}).items() if n - ((phrase, new) in own) >= _LEAST_COUNT]
