"""Turn an article's body into passages: runs of whole sentences that are adjacent in its prose."""

import html
import re
from collections.abc import Iterable, Iterator
from html.entities import html5

from guardian_rte.text import furniture, promos, sentences
from guardian_rte.text.characters import clean
from guardian_rte.text.markup import MAX_DEPTH, Line, TooDeep, read_lines

__all__ = ["MAX_DEPTH", "TooDeep", "html_passages", "plain_headline", "text_passages"]

_ATTRIBUTES = r"""(?:\s++[\w-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++))*+\s*+/?>"""
_INLINE_TAG = re.compile(rf"</?(?:a|b|i|u|em|strong|span|sub|sup|cite|abbr|small|font){_ATTRIBUTES}", re.I)
_BREAK_TAG = re.compile(rf"</?(?:br|p){_ATTRIBUTES}", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|(\w{2,31}));")

# No sentence, heading or line of an address stops after one of these.
_UNFINISHED = re.compile(
    r"(?:[,;–—]|\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|but|that|as|is|was|its|their|Mr|Mrs|Ms|Dr))$"
)


def plain_headline(text: str) -> str:
    """Return a headline as one line of text, without inline tags and with its entities decoded once."""
    if "<" in text:
        text = _BREAK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    if "&" in text:
        # html.unescape alone would read "R&regulation" as "R®ulation".
        text = _ENTITY.sub(lambda m: html5.get(f"{m[1]};", m[0]) if m[1] else html.unescape(m[0]), text)
    return clean(text)


def html_passages(body: str) -> list[list[str]]:
    """Return the prose of an HTML body. The first sentence of the first passage is the lead.

    Raises `TooDeep` if elements are nested more than `MAX_DEPTH` deep.
    """
    return _passages(_rejoined(read_lines(body)))


def text_passages(body_text: str) -> list[list[str]]:
    """Return the prose of a `bodyText`, where only the wording and the bullets mark what is not prose."""
    lines = (clean(part) for part in re.split(r"\n\s*\n|(?=•)", body_text))
    return _passages(Line(text) for text in lines if text)


def _rejoined(lines: list[Line | None]) -> Iterator[Line | None]:
    """Blank out the furniture, and join the lines of a sentence that carries on across a `<br>`."""
    held: list[Line] = []
    for line in lines:
        if line and furniture.is_furniture(line):
            line = None
        if held and not (line and line.after_br and _carries_on(held[-1].text, line.text)):
            yield held[0] if len(held) == 1 else held[0]._replace(text="\n".join(part.text for part in held))
            held = []
        if line:
            held.append(line)
        else:
            yield None
    if held:
        yield held[0]._replace(text="\n".join(part.text for part in held))


def _carries_on(above: str, below: str) -> bool:
    if sentences.closes_sentence(above):
        return False
    return below[0].islower() or _UNFINISHED.search(above[-8:]) is not None


def _passages(lines: Iterable[Line | None]) -> list[list[str]]:
    passages: list[list[str]] = []
    adjacent = False
    for line in lines:
        for sentence in _sentences(line) if line else [None]:
            if sentence is None:
                adjacent = False
            elif adjacent:
                passages[-1].append(sentence)
            else:
                passages.append([sentence])
                adjacent = True
    return passages


def _sentences(line: Line) -> Iterator[str | None]:
    """Yield the line's prose, with None wherever text is left out."""
    text = line.text
    if line.spans and (label := furniture.label(line)):
        text = text[len(label) :].lstrip()
        yield None
    for sentence in sentences.split(text):
        whole = sentences.opens_sentence(sentence) and sentences.closes_sentence(sentence)
        yield (
            sentence
            if whole and not sentences.has_stray_mark(sentence) and not promos.is_promo(sentence)
            else None
        )
