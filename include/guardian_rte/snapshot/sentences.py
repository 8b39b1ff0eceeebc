"""A snapshot's sentences, with the entities that spaCy finds in them."""

from collections.abc import Iterable, Iterator

from guardian_rte.formats.records import Entity, Example, Notes, Utterance
from guardian_rte.text import model

LABELLED_BY = f"model-labelled: entities by spaCy's {model.NAME} {model.VERSION}, and the section as the intent"


def utterances(pairs: Iterable[Example], notes: Notes) -> Iterator[Utterance]:
    for doc, section in model.entity_recogniser().pipe(_distinct(pairs, notes), as_tuples=True, batch_size=64):
        notes[f"sentences are {LABELLED_BY}"] += 1
        entities = tuple(Entity(name.start_char, name.end_char, name.label_) for name in doc.ents)
        yield Utterance(doc.text, section, entities, extras={"labelled_by": LABELLED_BY})


def _distinct(pairs: Iterable[Example], notes: Notes) -> Iterator[tuple[str, str]]:
    seen = set()
    for pair in pairs:
        if pair.edited:
            notes["edited pairs were left out, since their sentences may be made up"] += 1
            continue
        for side in (pair.text, pair.hypothesis):
            if hash(side) not in seen:
                seen.add(hash(side))
                # Format 1 has no sections, but an article's id starts with its own.
                yield side, pair.extras.get("section") or pair.extras["article"].partition("/")[0]
