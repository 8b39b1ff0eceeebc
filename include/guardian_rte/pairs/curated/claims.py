"""For each statement of a story, the sentence most likely to entail it, and the closest that should not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from guardian_rte.pairs.curated import wording
from guardian_rte.pairs.pair import Pair
from guardian_rte.pairs.rules import broken_side
from guardian_rte.pairs.story import Story
from guardian_rte.settings import Rules

_SENTENCES_READ = 20  # A news story has told its headline long before then.
_LEAST_CLOSENESS = 0.4
_LEAD_ADVANTAGE = 0.2
_LEANS_ON_THE_LAST = ("He ", "She ", "It ", "They ", "His ", "Her ", "Their ", "This ", "That ", "These ", '"')


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    is_lead: bool
    stems: frozenset[str]
    mentions: frozenset[str]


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
        return Pair(
            label, match.sentence.text, edited or self.hypothesis, self.story.id, kind, bool(edited) or self.is_written
        )


def sentences_of(story: Story, rules: Rules) -> Iterator[Sentence]:
    for number, text in enumerate(islice(chain.from_iterable(story.passages), _SENTENCES_READ)):
        even = wording.even_typography(text)
        if not broken_side(text, rules) and not broken_side(even, rules) and not even.startswith(_LEANS_ON_THE_LAST):
            even = even if even.rstrip('")')[-1] in ".?!" else f"{even}."
            yield Sentence(even, number == 0, wording.stems(even), wording.mentions(even))


def claim(story: Story, source: str, hypothesis: str, sentences: Sequence[Sentence]) -> Claim:
    stems, specifics = wording.stems(hypothesis), wording.specifics(hypothesis, story.text)
    matches = [
        Match(sentence, wording.closeness(stems, sentence.stems), specifics <= sentence.mentions)
        for sentence in sentences
        if hypothesis.lower() not in sentence.text.lower()  # A copy teaches nothing.
    ]
    return Claim(story, source, hypothesis, sorted(matches, key=lambda match: -match.closeness))
