"""Finding a FALSE pair for each TRUE one, as close to it as can be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from guardian_rte.pairs.curated import edits
from guardian_rte.pairs.curated.cast import Name, Sort, casts
from guardian_rte.pairs.curated.claims import Claim, Match
from guardian_rte.pairs.pair import Pair

_EDITS: dict[str, Callable[[edits.Original], Iterator[str]]] = {
    "swapped_roles": edits.swapped_roles,
    "wrong_name": edits.wrong_name,
    "reversed_outcome": edits.reversed_outcome,
    "changed_number": edits.changed_number,
    "negated": edits.negated,
    "new_name": edits.new_name,
}
_ADD_A_WORD = ("changed_number", "new_name")
# Each kind leaves a trace of its own, so no kind may be common enough to learn the label by.
# One that is rarely possible has a large weight, and is taken whenever it is.
_WEIGHTS = {
    "swapped_roles": 100,
    "wrong_name": 100,
    "reversed_outcome": 30,
    "changed_number": 15,
    "negated": 6,
    "new_name": 15,
    "unsupported_detail": 25,
    "other_sentence": 10,
}
_LEAST_CLOSENESS = 0.5


class Negatives:
    """One day's FALSE options. `entailed` are its checked claims, and `others` the rest."""

    def __init__(
        self, entailed: Sequence[tuple[Claim, Match]], refuted: Sequence[tuple[Claim, Match]], others: Sequence[Claim]
    ) -> None:
        self._used: Counter[str] = Counter()
        found = casts([match.sentence.text for _, match in entailed], [claim.story for claim, _ in entailed])
        self._names: dict[str, dict[Name, None]] = defaultdict(dict)
        for (claim, match), cast in zip(entailed, found, strict=True):
            # Only names that headlines use, or a new name would stand out by being rare.
            for name, _ in edits.Original(match.sentence.text, claim.hypothesis, cast, ()).named():
                self._names[_scope(name, claim)][name] = None
        self._options = [self._of(claim, match, cast) for (claim, match), cast in zip(entailed, found, strict=True)]
        self._entailed = entailed
        # Real headlines that name someone or something that their closest sentence does not.
        self._unsupported = [
            (claim, match)
            for claim in others
            for match in claim.matches[:1]
            if not match.whole and match.closeness >= _LEAST_CLOSENESS
        ] + [(claim, match) for claim, match in refuted if match.closeness >= _LEAST_CLOSENESS]
        self._unsupported = [(claim, match) for claim, match in self._unsupported if not claim.summary]
        self._unsupported.sort(key=lambda option: -option[1].closeness)

    def take(self, index: int) -> Pair | None:
        """The next FALSE pair to try for a claim, of the kind that the day has had least of."""
        options, (claim, match) = self._options[index], self._entailed[index]
        # From the same source and place in the story, so that both labels come in every style.
        style = (claim.source, match.sentence.is_lead)
        spare = next((o for o in self._unsupported if (o[0].source, o[1].sentence.is_lead) == style), None)
        kinds = [*options, *(["unsupported_detail"] if spare else [])]
        if not kinds:
            return None
        kind = min(kinds, key=lambda kind: (self._used[kind] + 1) / _WEIGHTS[kind])
        self._used[kind] += 1
        if spare and kind == "unsupported_detail":
            self._unsupported.remove(spare)
            return spare[0].pair(False, spare[1], kind)
        return options.pop(kind)

    def _of(self, claim: Claim, match: Match, cast: Sequence[Name]) -> dict[str, Pair]:
        options = {}
        if edits.is_editable(match.sentence.text, claim.hypothesis, claim.story.headline):
            strangers = {other: None for name in cast for other in self._names[_scope(name, claim)]}
            unmentioned = [name for name in strangers if not name.is_in(claim.story.text)]
            for kind, edit in _EDITS.items():
                # A summary has one word that its text lacks, the verb. An edit that adds one gives that back.
                start = claim.summary.plain if claim.summary and kind in _ADD_A_WORD else claim.hypothesis
                if hypothesis := next(edit(edits.Original(match.sentence.text, start, cast, unmentioned)), None):
                    options[kind] = claim.pair(False, match, kind, hypothesis)
            if claim.summary:
                options.pop("reversed_outcome", None)
                if claim.summary.reverse:
                    options["reversed_outcome"] = claim.pair(False, match, "reversed_outcome", claim.summary.reverse)
        rival = next((m for m in claim.matches if m is not match and m.closeness < match.closeness), None)
        if rival and rival.closeness >= 0.3 and not claim.summary:
            options["other_sentence"] = claim.pair(False, rival, "other_sentence")
        return options


def _scope(name: Name, claim: Claim) -> str:
    """People and firms are believable only in their own section. Places are in any."""
    return name.sort.name if name.sort in (Sort.COUNTRY, Sort.NATIONALITY, Sort.PLACE) else claim.story.section
