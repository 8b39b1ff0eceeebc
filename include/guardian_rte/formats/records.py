"""What every format is read into and written from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import Any

from guardian_rte.errors import Failure

# What was left out or changed on the way, and how often.
Notes = Counter[str]


class BadFile(Failure):
    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(f"{path}{f':{line}' if line else ''}: {cause}.")


class Label(StrEnum):
    ENTAILMENT = "entailment"
    NOT_ENTAILMENT = "not_entailment"
    NEUTRAL = "neutral"
    CONTRADICTION = "contradiction"
    UNLABELLED = "-"

    @classmethod
    def of(cls, entails: bool) -> Label:
        return cls.ENTAILMENT if entails else cls.NOT_ENTAILMENT


@dataclass(slots=True)
class Example:
    """A pair in a dataset file. `extras` are its other attributes or columns."""

    id: str
    label: Label
    text: str
    hypothesis: str
    kind: str | None = None
    edited: bool = False
    extras: dict[str, Any] = field(default_factory=dict)

    @property
    def entails(self) -> bool:
        return self.label is Label.ENTAILMENT


@dataclass(frozen=True, slots=True)
class Entity:
    """Characters `start` up to `end`. `value` is what they stand for, where that is spelled otherwise."""

    start: int
    end: int
    label: str
    value: str | None = None
    role: str | None = None
    group: str | None = None


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    part_of_speech: str | None = None
    chunk: str | None = None


@dataclass(slots=True)
class Utterance:
    """A sentence with its intent and entities. It has `tokens` only if its file did."""

    text: str
    intent: str | None = None
    entities: tuple[Entity, ...] = ()
    training: bool | None = None
    tokens: tuple[Token, ...] = ()
    extras: dict[str, Any] = field(default_factory=dict)

    def flat_entities(self, notes: Notes) -> list[Entity]:
        """In order and with no overlap, for the formats that mark entities in the text. The longest wins."""
        entities = sorted(self.entities, key=lambda entity: (entity.start, entity.end))
        if all(first.end <= second.start for first, second in pairwise(entities)):
            return entities
        kept: list[Entity] = []
        for entity in sorted(entities, key=lambda entity: entity.start - entity.end):
            if all(entity.end <= other.start or other.end <= entity.start for other in kept):
                kept.append(entity)
            else:
                notes["entities dropped for overlapping another"] += 1
        return sorted(kept, key=lambda entity: entity.start)

    def parts(self) -> Iterator[str]:
        """The names of all that it has besides text and entity spans."""
        given = {
            "intent": self.intent is not None,
            "training flag": self.training is not None,
            "tokens": bool(self.tokens),
            "parts of speech": any(token.part_of_speech for token in self.tokens),
            "chunks": any(token.chunk for token in self.tokens),
            "entity values": any(entity.value is not None for entity in self.entities),
            "entity roles": any(entity.role or entity.group for entity in self.entities),
        }
        yield from (name for name, has in given.items() if has)


def note_dropped(notes: Notes, names: Iterable[str]) -> None:
    notes.update(f"{name}: dropped, since the format has no place for it" for name in names)
