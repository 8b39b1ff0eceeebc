"""The NLU Evaluation Corpora (Braun et al. 2017), in their own JSON and as annotated TSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from guardian_rte.formats import markup, tables
from guardian_rte.formats.plain_text import json_objects, one_line
from guardian_rte.formats.records import BadFile, Entity, Notes, Utterance, note_dropped

# The tokens that the corpora's offsets count. An accent that was saved apart from its letter stays in the word.
_TOKEN = re.compile(r"[\w\u0300-\u036f]+|[^\w\s]")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": None, "none": None}


def read_json(path: Path, notes: Notes) -> Iterator[Utterance]:
    for line, extras in json_objects(path, "sentences"):
        text, intent, marked = extras.pop("text", None), extras.pop("intent", None), extras.pop("entities", None) or []
        if not isinstance(text, str) or not isinstance(marked, list):
            raise BadFile(path, line, "a sentence needs a 'text', and its 'entities' must be a list")
        tokens = list(_TOKEN.finditer(text))
        entities = tuple(_entity(path, line, tokens, entity) for entity in marked)
        notes["entities whose text differs from the tokens at their offsets keep it as their value"] += sum(
            entity.value is not None for entity in entities
        )
        training = _flag(path, line, extras.pop("training", None))
        yield Utterance(text, None if intent is None else str(intent), entities, training, extras=extras)


def write_json(path: Path, utterances: Iterable[Utterance], notes: Notes) -> None:
    with path.open("wb") as file:
        file.write(b'{"name": %b, "lang": "en", "sentences": [' % orjson.dumps(path.stem))
        for number, utterance in enumerate(utterances):
            own = {"text": utterance.text, "intent": utterance.intent, "entities": list(_offsets(utterance, notes))}
            sentence = own | ({} if utterance.training is None else {"training": utterance.training})
            note_dropped(notes, utterance.extras.keys() & {*own, "training"})
            sentence |= {name: value for name, value in utterance.extras.items() if name not in (*own, "training")}
            file.write((b",\n" if number else b"\n") + orjson.dumps(sentence, str, orjson.OPT_NON_STR_KEYS))
        file.write(b"\n]}\n")


def is_header(names: Sequence[str]) -> bool:
    return {"annotatedsentence", "intent"} <= set(map(tables.plain_name, names))


def read_tsv(path: Path, notes: Notes) -> Iterator[Utterance]:
    if not (header := tables.find_header(path, is_header)):
        raise BadFile(path, 1, "there is no header with the columns 'Annotated sentence' and 'Intent'")
    columns = {tables.plain_name(name): name for name in header[2]}
    for line, row in tables.rows(path, header, notes):
        marked, intent, flag = (
            row.pop(columns.get(c, ""), "").strip() for c in ("annotatedsentence", "intent", "training")
        )
        extras = {name: value for name, value in row.items() if value}
        parsed = markup.parse(marked, path, line)
        yield replace(parsed, intent=intent or None, training=_flag(path, line, flag), extras=extras)


def write_tsv(path: Path, utterances: Iterable[Utterance], notes: Notes) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        mark: list[str] = []
        for number, utterance in enumerate(utterances):
            if number == 0:
                mark = ["labelled_by"] if "labelled_by" in utterance.extras else []
                file.write("\t".join(["Annotated sentence", "Intent", "Training", *mark]) + "\n")
            note_dropped(notes, utterance.extras.keys() - mark)
            cells = [utterance.intent, utterance.training, *map(utterance.extras.get, mark)]
            rest = ("" if cell is None else one_line(str(cell), notes) for cell in cells)
            file.write("\t".join([markup.render(utterance, notes), *rest]) + "\n")
    tables.keep_quotes(path)


def _flag(path: Path, line: int, value: object) -> bool | None:
    if (name := str(value).strip().lower()) not in _FLAGS:
        raise BadFile(path, line, f"the training flag {name[:40]!r} is neither true nor false")
    return _FLAGS[name]


def _entity(path: Path, line: int, tokens: Sequence[re.Match[str]], marked: Any) -> Entity:
    with suppress(KeyError, TypeError, ValueError):
        label = marked["entity"]
        first, last = (int(str(marked[edge]).removesuffix(".0")) for edge in ("start", "stop"))
        if label and isinstance(label, str) and 0 <= first <= last < len(tokens):
            start, end = tokens[first].start(), tokens[last].end()
            value = marked.get("text")
            return Entity(start, end, label, None if value in (None, tokens[first].string[start:end]) else str(value))
    raise BadFile(path, line, f"an entity needs 'entity', and 'start' and 'stop' among the {len(tokens)} tokens")


def _offsets(utterance: Utterance, notes: Notes) -> Iterator[dict[str, Any]]:
    tokens = list(_TOKEN.finditer(utterance.text))
    for entity in utterance.entities:
        inside = [i for i, token in enumerate(tokens) if token.start() < entity.end and entity.start < token.end()]
        if not inside:
            notes["entities with no token were dropped"] += 1
            continue
        if (tokens[inside[0]].start(), tokens[inside[-1]].end()) != (entity.start, entity.end):
            notes["entities were moved to the edges of whole tokens"] += 1
        text = utterance.text[entity.start : entity.end] if entity.value is None else entity.value
        yield {"entity": entity.label, "start": inside[0], "stop": inside[-1], "text": text}
