"""For each statement of a story, the sentence most likely to entail it, and the closest that should not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from guardian_rte.pairs.curated import edits, wording
from guardian_rte.pairs.pair import Pair
from guardian_rte.pairs.rules import broken_side
from guardian_rte.pairs.story import Story
from guardian_rte.rewriting import prose
from guardian_rte.settings import Rules

_SENTENCES_READ = 20  # A news story has told its headline long before then.
_LEAST_CLOSENESS = 0.4
_LEAD_ADVANTAGE = 0.2
_LEANS_ON_THE_LAST = ("This ", "That ", "These ", '"')


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    is_lead: bool
    stems: frozenset[str]
    mentions: frozenset[str]
    is_rewritten: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    """A sentence beside a statement. It is `whole` if it has all of the statement's names and numbers."""

    sentence: Sentence
    closeness: float
    whole: bool


@dataclass(frozen=True, slots=True)
class Claim:
    """`source` is "headline", "standfirst" or "summary". `matches` are closest first."""

    story: Story
    source: str
    hypothesis: str
    matches: Sequence[Match]
    plain: str = ""  # A summary with its sentence's own verb.

    @property
    def is_written(self) -> bool:
        """By us, and not by the Guardian."""
        return self.source == "summary"

    @property
    def support(self) -> Match | None:
        """The one sentence worth showing to the model."""
        close = [match for match in self.matches if match.whole and match.closeness >= _LEAST_CLOSENESS]
        if self.source == "headline":  # A later sentence that seems to entail one is too often wrong.
            return next((match for match in close if match.sentence.is_lead), None)
        if self.is_written:
            return next(iter(close), None)
        return max(close, key=lambda match: match.closeness + _LEAD_ADVANTAGE * match.sentence.is_lead, default=None)

    def pair(self, label: bool, match: Match, kind: str, edited: str | None = None) -> Pair:
        changed = bool(edited) or self.is_written or match.sentence.is_rewritten
        return Pair(label, match.sentence.text, edited or self.hypothesis, self.story.id, kind, changed)


def sentences_of(story: Story, rules: Rules) -> Iterator[Sentence]:
    """Those that stand alone, or can be made to."""
    places = ((passage, at) for passage in story.passages for at in range(len(passage)))
    earlier: list[str] = []
    for number, (passage, at) in enumerate(islice(places, _SENTENCES_READ)):
        earlier = [*earlier[:at], even := wording.even_typography(passage[at])]
        if broken_side(passage[at], rules) or even.startswith(_LEANS_ON_THE_LAST):
            continue
        text = (
            prose.resolved(earlier, at, story.text, partial(edits.is_editable, story.headline))
            if prose.leans(even)
            else even
        )
        if text and not broken_side(text, rules):
            whole = text if text.rstrip('")')[-1] in ".?!" else f"{text}."
            yield Sentence(whole, number == 0, wording.stems(whole), wording.mentions(whole), text != even)


def claim(story: Story, source: str, hypothesis: str, sentences: Sequence[Sentence]) -> Claim:
    stems, specifics = wording.stems(hypothesis), wording.specifics(hypothesis, story.text)
    matches = [
        Match(sentence, wording.closeness(stems, sentence.stems), specifics <= sentence.mentions)
        for sentence in sentences
        if hypothesis.lower() not in sentence.text.lower()  # A copy teaches nothing.
        and not (sentence.is_rewritten and not edits.is_editable(hypothesis))
    ]
    return Claim(story, source, hypothesis, sorted(matches, key=lambda match: -match.closeness))
