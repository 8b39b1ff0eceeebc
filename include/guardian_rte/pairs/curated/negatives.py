"""Finding a FALSE pair for each TRUE one, as close to it as can be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from guardian_rte.pairs.curated import edits, retellings
from guardian_rte.pairs.curated.cast import Name, Sort, casts
from guardian_rte.pairs.curated.claims import Claim, Match
from guardian_rte.pairs.pair import Pair
from guardian_rte.text.model import parser

if TYPE_CHECKING:
    from spacy.tokens import Doc

_EDITS: dict[str, Callable[[edits.Original], Iterator[str]]] = {
    "swapped_roles": edits.swapped_roles,
    "wrong_name": edits.wrong_name,
    "reversed_outcome": edits.reversed_outcome,
    "changed_number": edits.changed_number,
    "new_name": edits.new_name,
}
_RETELLINGS = {"reversed_text": retellings.reversed_text, "negated_text": retellings.negated_text}
# Each kind leaves a trace of its own, so no kind may be common enough to learn the label by.
# One that is rarely possible has a large weight, and is taken whenever it is.
_WEIGHTS = {
    "swapped_roles": 100,
    "wrong_name": 100,
    "reversed_text": 10,
    "reversed_outcome": 15,
    "negated_text": 5,
    "changed_number": 20,
    "new_name": 40,
    "unsupported_detail": 15,
    "other_sentence": 25,
}
# How much further from its text a real headline may be than the TRUE one that it stands beside.
_SLACK = 0.26
# The share of claims that may be set beside a distant sentence. With no easy pairs, a model is slow to start learning.
_FAR_SHARE = 0.025

Option = tuple[Claim, Match]


class Negatives:
    """One day's FALSE options, for claims that the model has found `entailed`.

    Real headlines serve too: those that it has `refuted`, and `others` that no sentence has all the names of.
    """

    def __init__(self, entailed: Sequence[Option], refuted: Sequence[Option], others: Sequence[Claim]) -> None:
        self._used: Counter[str] = Counter()
        self._entailed = entailed
        self._had_far: set[int] = set()
        self._options: list[dict[str, Pair]] = [_other_sentence(*option) for option in entailed]
        lacking = [(claim, match) for claim in others for match in claim.matches[:1] if not match.whole]
        self._unsupported = [option for option in (*refuted, *lacking) if not option[0].is_written]

        editable = {
            i: (claim, match)
            for i, (claim, match) in enumerate(entailed)
            if edits.is_editable(match.sentence.text, claim.hypothesis, claim.story.headline)
        }
        texts = [match.sentence.text for _, match in editable.values()]
        found = casts(texts, [claim.story for claim, _ in editable.values()])
        names: dict[str, dict[Name, None]] = defaultdict(dict)
        for (claim, match), cast in zip(editable.values(), found, strict=True):
            # Only names that headlines use, or a new name would stand out by being rare.
            for name, _ in edits.Original(match.sentence.text, claim.hypothesis, cast, ()).named():
                names[_scope(name, claim)][name] = None
        for (i, (claim, match)), cast, doc in zip(editable.items(), found, parser().pipe(texts), strict=True):
            nearby = {other: None for name in cast for other in names[_scope(name, claim)]}
            strangers = [name for name in nearby if not name.is_in(claim.story.text)]
            self._options[i] |= _edited(claim, match, cast, strangers) | _retold(claim, match, doc)

    def in_order(self, indices: Sequence[int]) -> list[int]:
        """Claims with fewest options of their own go first, since real headlines run out."""
        return sorted(indices, key=lambda index: len(self._options[index]))

    def take(self, index: int) -> Pair | None:
        """The next FALSE pair to try for a claim, of the kind that the day has had least of."""
        options, spare = self._options[index], self._spare(*self._entailed[index])
        kinds = [*options, *(["unsupported_detail"] if spare else [])]
        if not kinds:
            return self._far(index)
        kind = min(kinds, key=lambda kind: (self._used[kind] + 1) / _WEIGHTS[kind])
        self._used[kind] += 1
        if spare and kind == "unsupported_detail":
            self._unsupported.remove(spare)
            return spare[0].pair(False, spare[1], kind)
        return options.pop(kind)

    def _far(self, index: int) -> Pair | None:
        claim, match = self._entailed[index]
        far = next((other for other in claim.matches if other.closeness < match.closeness / 2), None)
        if not far or index in self._had_far or len(self._had_far) >= _FAR_SHARE * len(self._entailed):
            return None
        self._had_far.add(index)
        return claim.pair(False, far, "distant_sentence")

    def _spare(self, claim: Claim, match: Match) -> Option | None:
        """From the same source and place in its story, so that both labels come in every style."""
        alike = [
            (other, its)
            for other, its in self._unsupported
            if (other.source, its.sentence.is_lead) == (claim.source, match.sentence.is_lead)
            and its.closeness >= match.closeness - _SLACK
        ]
        return min(alike, key=lambda option: abs(option[1].closeness - match.closeness), default=None)


def _other_sentence(claim: Claim, match: Match) -> dict[str, Pair]:
    rival = next((other for other in claim.matches if other is not match), None)
    if rival and rival.closeness >= match.closeness - _SLACK:
        return {"other_sentence": claim.pair(False, rival, "other_sentence")}
    return {}


def _edited(claim: Claim, match: Match, cast: Sequence[Name], strangers: Sequence[Name]) -> dict[str, Pair]:
    made = {}
    for kind, edit in _EDITS.items():
        start = claim.hypothesis
        if claim.is_written and kind == "reversed_outcome":
            continue  # A summary's verbs come from a short list, so their opposites would tell the label.
        if claim.is_written and kind in ("changed_number", "new_name"):
            start = claim.plain  # Each label then has one new word: a synonym in one, a new fact in the other.
        if hypothesis := next(edit(edits.Original(match.sentence.text, start, cast, strangers)), None):
            made[kind] = claim.pair(False, match, kind, hypothesis)
    return made


def _retold(claim: Claim, match: Match, doc: Doc) -> dict[str, Pair]:
    return {
        kind: replace(claim.pair(False, match, kind), text=text, edited=True)
        for kind, retell in _RETELLINGS.items()
        if (text := retell(doc, claim.hypothesis))
    }


def _scope(name: Name, claim: Claim) -> str:
    """People and firms are believable only in their own section. Places are in any."""
    return name.sort.name if name.sort in (Sort.COUNTRY, Sort.NATIONALITY, Sort.PLACE) else claim.story.section
