"""Entities marked inside the text, as Rasa does: `[Leeds](LOC)`, `[NYC](LOC:New York)`, `[NYC]{"entity": "LOC"}`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from guardian_rte.formats.plain_text import one_line
from guardian_rte.formats.records import BadFile, Entity, Notes, Utterance

_STRING = r'"(?:[^"\\]|\\.)*"'
_OBJECT = rf'\{{(?:[^{{}}"]|{_STRING})*\}}'
_MARKED = re.compile(
    rf"\\.|\[(?P<text>(?:[^\[\]\\]|\\.)+)\]"
    rf"(?:\((?P<label>[^():]+)(?::(?P<value>[^)]+))?\)|(?P<json>{_OBJECT}|\[{_OBJECT}(?:\s*,\s*{_OBJECT})*\]))"
)
# A backslash is special only before a bracket, so paths and the like are written as they are.
_BEFORE_A_BRACKET = re.compile(r"(?<!\\)(\\*)([\[\]])")


def parse(marked: str, path: Path, line: int) -> Utterance:
    text, at, entities = "", 0, []
    for match in _MARKED.finditer(marked):
        if match["text"] is None:
            continue
        text += _unescape(f"{marked[at : match.start()]}[")[:-1]
        surface, at = _unescape(f"{match['text']}]")[:-1], match.end()
        for found in _annotations(match, path, line):
            value, role, group = (None if found.get(k) is None else str(found[k]) for k in ("value", "role", "group"))
            span = len(text), len(text) + len(surface)
            entities.append(Entity(*span, found["entity"], None if value == surface else value, role, group))
        text += surface
    return Utterance(text + _unescape(marked[at:]), entities=tuple(entities))


def render(utterance: Utterance, notes: Notes, *, value_after_colon: bool = True) -> str:
    text, at, marked = one_line(utterance.text, notes), 0, ""
    for entity in utterance.flat_entities(notes):
        marked += (
            f"{_escape(text[at : entity.start], before=True)}[{_escape(text[entity.start : entity.end], before=True)}]"
        )
        marked += _annotation(entity, value_after_colon)
        at = entity.end
    marked += _escape(text[at:])
    if marked != marked.strip():
        notes["spaces around a sentence were trimmed"] += 1
    return marked.strip()


def _annotations(match: re.Match[str], path: Path, line: int) -> Iterator[dict[str, Any]]:
    try:
        found = json.loads(match["json"]) if match["json"] else {"entity": match["label"], "value": match["value"]}
    except ValueError:
        found = {}
    for annotation in found if isinstance(found, list) else [found]:
        if not isinstance(annotation.get("entity"), str):
            raise BadFile(path, line, f'{match[0][:80]} needs JSON such as {{"entity": "LOC"}}, or escaped brackets')
        yield annotation


def _annotation(entity: Entity, value_after_colon: bool) -> str:
    short = entity.label if entity.value is None else f"{entity.label}:{entity.value}"
    simple = re.fullmatch(r"[^():]+", entity.label) and short.isprintable() and not (entity.role or entity.group)
    if simple and (entity.value is None or (value_after_colon and re.fullmatch(r"[^)]+", entity.value))):
        return f"({short})"
    parts = {"entity": entity.label, "value": entity.value, "role": entity.role, "group": entity.group}
    return json.dumps({name: part for name, part in parts.items() if part is not None})


def _escape(text: str, *, before: bool = False) -> str:
    """`before` says that one of the markup's own brackets comes next."""
    return _BEFORE_A_BRACKET.sub(r"\1\1\\\2", f"{text}[")[:-2] if before else _BEFORE_A_BRACKET.sub(r"\1\1\\\2", text)


def _unescape(text: str) -> str:
    return _BEFORE_A_BRACKET.sub(lambda match: "\\" * (len(match[1]) // 2) + match[2], text)
