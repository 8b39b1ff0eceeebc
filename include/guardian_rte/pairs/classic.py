"""The classic edition: the 2012 Guardian Headlines recipe, for one day's stories.

TRUE is the first sentence and the headline. FALSE is two adjacent later sentences. A day has far more
FALSE candidates than it needs, so they are drawn one per story, and only until the labels are level.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from guardian_rte.pairs.pair import Candidate, Couple, Pair, Reason
from guardian_rte.pairs.rules import broken_rule
from guardian_rte.pairs.story import Story, shuffled
from guardian_rte.settings import Rules
from guardian_rte.text import names

# Raise this when a change to the code can change a day's pairs. Built days then become pending.
VERSION = 1


@dataclass(slots=True)
class _Candidate(Candidate):
    clues: Sequence[names.Clue] = ()


def build_day(stories: Sequence[Story], rules: Rules) -> tuple[list[Couple], list[Candidate]]:
    """The day's couples, and every candidate with its fate."""
    stories = shuffled(stories)
    seen: set[int] = set()

    leads = [_Candidate(Pair(True, story.lead, story.headline, story.id)) for story in stories]
    true = _keep([c for c, story in zip(leads, stories, strict=True) if _promising(c, story, rules)], seen)

    # Stories that gave a TRUE pair go first, so that both labels cover the same subjects.
    gave_true = {candidate.pair.article for candidate in true}
    stories.sort(key=lambda story: story.id not in gave_true)
    later = [_adjacent_sentences(story) for story in stories]
    waiting = [_draw(candidates, story, rules) for candidates, story in zip(later, stories, strict=True)]
    false = _level_with(len(true), waiting, seen)

    for unmatched in true[len(false) :]:
        unmatched.reason = Reason.NOT_NEEDED
    couples = [Couple(t.pair, f.pair, (t.pair.key, f.pair.key)) for t, f in zip(true, false, strict=False)]
    return couples, [*leads, *chain.from_iterable(later)]


def _adjacent_sentences(story: Story) -> list[_Candidate]:
    passages = [story.passages[0][1:], *story.passages[1:]]
    return [_Candidate(Pair(False, *sides, story.id)) for passage in passages for sides in pairwise(passage)]


def _draw(candidates: list[_Candidate], story: Story, rules: Rules) -> Iterator[_Candidate]:
    for candidate in sorted(candidates, key=lambda c: zlib.crc32(c.pair.hypothesis.encode())):
        if _promising(candidate, story, rules):
            yield candidate


def _level_with(wanted: int, waiting: list[Iterator[_Candidate]], seen: set[int]) -> list[_Candidate]:
    kept: list[_Candidate] = []
    while waiting and len(kept) < wanted:
        turn, waiting = waiting[: wanted - len(kept)], waiting[wanted - len(kept) :]
        drawn = [(story, candidate) for story in turn if (candidate := next(story, None))]
        kept += _keep([candidate for _, candidate in drawn], seen)
        # A story whose candidate failed tries again at once. One that gave a pair goes to the back.
        waiting = [s for s, c in drawn if c.reason] + waiting + [s for s, c in drawn if not c.reason]
    return kept


def _promising(candidate: _Candidate, story: Story, rules: Rules) -> bool:
    """Apply the checks that need no model."""
    pair = candidate.pair
    if reason := broken_rule(pair, rules):
        candidate.reason = reason
        return False
    candidate.clues = names.clues(pair.text, pair.hypothesis, story.text)
    candidate.reason = None if candidate.clues else Reason.NO_SHARED_NAME
    return bool(candidate.clues)


def _keep(candidates: list[_Candidate], seen: set[int]) -> list[_Candidate]:
    for candidate, shares in zip(candidates, names.confirm([c.clues for c in candidates]), strict=True):
        if not shares:
            candidate.reason = Reason.NO_SHARED_NAME
        elif (key := candidate.pair.key) in seen:
            candidate.reason = Reason.DUPLICATE
        else:
            seen.add(key)
    return [candidate for candidate in candidates if not candidate.reason]
