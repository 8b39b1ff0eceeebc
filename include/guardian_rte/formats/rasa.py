"""Rasa's training data, in Markdown and in YAML."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from guardian_rte.formats import markup
from guardian_rte.formats.plain_text import lines, one_line, open_text
from guardian_rte.formats.records import BadFile, Notes, Utterance, note_dropped

NO_INTENT = "no_intent"
_HEADING = re.compile(r"##\s*(\w+)\s*:(.*)")
_ITEM = re.compile(r"[-*+](?:\s+|$)(.*)")
_COMMENT = re.compile(r"\s*<!--.*?-->")
_NOT_YAML = re.compile("[^\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd\U00010000-\U0010ffff]")


def read_markdown(path: Path, notes: Notes) -> Iterator[Utterance]:
    section, name, in_comment = None, "", False
    for number, raw in enumerate(lines(path), 1):
        line = _COMMENT.sub("", raw).strip()
        if in_comment or line.startswith("<!--"):
            in_comment = "-->" not in raw
        elif heading := _HEADING.match(line):
            section, name = heading[1].lower(), heading[2].strip()
        elif section == "intent" and (item := _ITEM.match(line)):
            yield replace(markup.parse(item[1].replace("<\\!--", "<!--"), path, number), intent=_intent_in(name))
        elif line and section in ("synonym", "regex", "lookup"):
            notes[f"{section} entries were not read"] += 1
        elif line.startswith("#") and not line.startswith("##"):
            notes["comments were not read"] += 1
        elif line:
            raise BadFile(path, number, "expected '## intent:NAME', or an example that starts with '- ' under one")


def write_markdown(path: Path, utterances: Iterable[Utterance], notes: Notes) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for place, (intent, group) in enumerate(groupby(utterances, lambda utterance: utterance.intent)):
            for number, utterance in enumerate(group):
                note_dropped(notes, utterance.extras.keys() - {"labelled_by"})
                if place == number == 0 and (source := utterance.extras.get("labelled_by")):
                    file.write(f"<!-- {one_line(str(source), notes).replace('--', '-')} -->\n\n")
                if number == 0:
                    file.write(f"{chr(10) if place else ''}## intent:{one_line(_intent_for(intent, notes), notes)}\n")
                file.write(f"- {markup.render(utterance, notes).replace('<!--', '<' + chr(92) + '!--')}\n")


def read_yaml(path: Path, notes: Notes) -> Iterator[Utterance]:
    block = None
    with open_text(path) as text:
        try:
            loader = yaml.SafeLoader(text)
            for block in _blocks(loader, notes):
                yield from _examples(path, loader, block, notes)
        except UnicodeError:
            raise
        except (yaml.YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None) or (block and block.start_mark)
            cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
            raise BadFile(path, mark.line + 1 if mark else 1, f"not valid YAML ({cause})") from None


def write_yaml(path: Path, utterances: Iterable[Utterance], notes: Notes) -> None:
    def heading(utterance: Utterance) -> tuple[str | None, dict[str, Any]]:
        return utterance.intent, utterance.extras | (
            {} if utterance.training is None else {"training": utterance.training}
        )

    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('version: "3.1"\nnlu:\n')
        for (intent, metadata), group in groupby(utterances, heading):
            block = {"intent": _intent_for(intent, notes)} | ({"metadata": metadata} if metadata else {})
            file.write(f"{yaml.safe_dump([block], sort_keys=False)}  examples: |\n")
            for utterance in group:
                example, changed = _NOT_YAML.subn(" ", markup.render(utterance, notes, value_after_colon=False))
                notes["control characters, which YAML cannot hold, became spaces"] += changed
                file.write(f"    - {example}\n")


def _intent_for(intent: str | None, notes: Notes) -> str:
    if intent is None:
        notes[f"runs of sentences with no intent went under '{NO_INTENT}'"] += 1
    return NO_INTENT if intent is None else intent


def _intent_in(name: str) -> str | None:
    return None if name == NO_INTENT else name


def _blocks(loader: Any, notes: Notes) -> Iterator[yaml.Node]:
    """The items of `nlu`, composed one at a time."""
    while loader.check_event():
        if not isinstance(loader.get_event(), yaml.MappingStartEvent):
            continue
        while not loader.check_event(yaml.MappingEndEvent):
            if (key := loader.compose_node(None, None).value) == "nlu" and loader.check_event(yaml.SequenceStartEvent):
                loader.get_event()
                while not loader.check_event(yaml.SequenceEndEvent):
                    yield loader.compose_node(None, None)
                loader.get_event()
            else:
                notes[f"the part named {key} was not read"] += key not in ("version", "nlu")
                loader.compose_node(None, None)


def _examples(path: Path, loader: Any, block: yaml.Node, notes: Notes) -> Iterator[Utterance]:
    parts = _parts(path, block)
    if other := next((kind for kind in ("synonym", "regex", "lookup") if kind in parts), None):
        notes[f"{other} blocks were not read"] += 1
        return
    intent, examples = parts.get("intent"), parts.get("examples")
    if not isinstance(intent, yaml.ScalarNode) or examples is None:
        raise BadFile(path, block.start_mark.line + 1, "a block needs 'intent: NAME' and 'examples'")
    shared = _metadata(loader, parts)
    for line, marked, own in _items(path, loader, examples):
        extras = shared | own
        training = extras.pop("training") if isinstance(extras.get("training"), bool) else None
        parsed = markup.parse(marked.strip(), path, line)
        yield replace(parsed, intent=_intent_in(intent.value), training=training, extras=extras)


def _items(path: Path, loader: Any, examples: yaml.Node) -> Iterator[tuple[int, str, dict[str, Any]]]:
    if isinstance(examples, yaml.ScalarNode):
        for line, text in enumerate(examples.value.split("\n"), examples.start_mark.line + 2):
            if item := _ITEM.match(text.strip()):
                yield line, item[1], {}
            elif text.strip() and not text.lstrip().startswith("#"):
                raise BadFile(path, line, "each example starts with '- '")
        return
    if not isinstance(examples, yaml.SequenceNode):
        raise BadFile(path, examples.start_mark.line + 1, "'examples' must be a list")
    for node in examples.value:
        parts: dict[str, yaml.Node] = {"text": node} if isinstance(node, yaml.ScalarNode) else _parts(path, node)
        if not isinstance(text := parts.get("text"), yaml.ScalarNode):
            raise BadFile(path, node.start_mark.line + 1, "an example needs 'text'")
        yield node.start_mark.line + 1, text.value, _metadata(loader, parts)


def _parts(path: Path, node: yaml.Node) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise BadFile(path, node.start_mark.line + 1, "expected names and values, such as 'intent: NAME'")
    return {str(key.value): value for key, value in node.value}


def _metadata(loader: Any, parts: dict[str, yaml.Node]) -> dict[str, Any]:
    if "metadata" not in parts:
        return {}
    found = loader.construct_document(parts["metadata"]) or {}
    return {str(name): value for name, value in found.items()} if isinstance(found, dict) else {"metadata": found}
