"""The XML of the PASCAL RTE challenges, streamed. What is written is RTE-1's."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from xml.sax.saxutils import escape

from lxml import etree

from guardian_rte.formats.pair_rows import label_named
from guardian_rte.formats.pair_tables import as_text
from guardian_rte.formats.records import BadFile, Example, Label, Notes, note_dropped

# NLTK reads `value`, so a third label goes beside it, in RTE-4's words.
_WRITTEN = {
    Label.ENTAILMENT: ' value="TRUE"',
    Label.NOT_ENTAILMENT: ' value="FALSE"',
    Label.NEUTRAL: ' value="FALSE" entailment="UNKNOWN"',
    Label.CONTRADICTION: ' value="FALSE" entailment="CONTRADICTION"',
    Label.UNLABELLED: "",
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ATTRIBUTE = re.compile(r"(?!(?i:xml)|(?:id|value|entailment|kind|edited)\Z)[A-Za-z_][A-Za-z0-9_.-]*")
_IN_ATTRIBUTES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}


def write(path: Path, pairs: Iterable[Example], notes: Notes | None = None) -> None:
    notes = Notes() if notes is None else notes

    def held(text: str) -> str:
        text, changed = _NOT_XML.subn(" ", text)
        if changed:
            notes["control characters, which XML cannot hold, became spaces"] += changed
        return text

    def side(text: str) -> str:
        return escape(text) if text.isprintable() else escape(held(text), {"\r": "&#13;"})

    def attribute(name: str, value: str) -> str:
        return f' {name}="{value if value.isalnum() else escape(held(value), _IN_ATTRIBUTES)}"'

    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<entailment-corpus>\n')
        for pair in pairs:
            start = attribute("id", pair.id) + _WRITTEN[pair.label]
            if pair.kind:
                start += attribute("kind", pair.kind)
            if pair.edited:
                start += ' edited="true"'
            for name, value in pair.extras.items():
                if _ATTRIBUTE.fullmatch(xml_name := re.sub(r"^#(\d) ", r"sentence\1_", name).replace(" ", "_")):
                    start += attribute(xml_name, as_text(value))
                else:
                    note_dropped(notes, [name])
            file.write(f"  <pair{start}><t>{side(pair.text)}</t><h>{side(pair.hypothesis)}</h></pair>\n")
        file.write("</entailment-corpus>\n")


def read(path: Path, notes: Notes | None = None) -> Iterator[Example]:
    """Padding around a side is dropped. No DTD is fetched, and no entity expanded."""
    three_way = cache(partial(_says_unknown, path))
    try:
        with path.open("rb") as file:
            pairs = etree.iterparse(file, tag="pair", resolve_entities=False, no_network=True, remove_comments=True)
            for number, (_, element) in enumerate(pairs, 1):
                extras = dict(element.items())
                take = extras.pop
                value, entailment = take("value", ""), take("entailment", "")
                label = label_named(entailment or value)
                if entailment == "NO" and not value and three_way():
                    label = Label.CONTRADICTION
                sides = element[:]
                if len(sides) != 2 or sides[0].tag != "t" or sides[1].tag != "h" or len(sides[0]) or len(sides[1]):
                    sides = _flattened(element, Notes() if notes is None else notes)
                if label is None or not sides:
                    raise BadFile(
                        path, element.sourceline, "a pair needs a label such as TRUE or FALSE, a <t> and an <h>"
                    )
                text, hypothesis = (sides[0].text or "").strip(), (sides[1].text or "").strip()
                name, kind = take("id", None) or str(number), take("kind", None)
                yield Example(name, label, text, hypothesis, kind, take("edited", "") == "true", extras)
                if number % 100 == 0 and (parent := element.getparent()) is not None:
                    del parent[: parent.index(element)]
    except etree.XMLSyntaxError as error:
        # After an undefined entity the parser carries on, and then raises for what followed from it.
        first = next(iter(pairs.error_log), None)
        line, cause = (first.line, first.message) if first else (error.lineno or 1, error.msg)
        raise BadFile(path, line, f"not well-formed XML ({cause})") from None


def _flattened(pair: etree._Element, notes: Notes) -> list[etree._Element]:
    """Its <t> and <h>, each with all the text of whatever is inside it."""
    sides = [side for side in (pair.find("t"), pair.find("h")) if side is not None]
    notes["elements besides one <t> and one <h> were not read"] += len(pair) - len(sides)
    notes["entity references were kept as they are written"] += len(list(pair.iter(etree.Entity)))
    for side in sides:
        side.text = "".join(side.itertext())
    return sides if len(sides) == 2 else []


def _says_unknown(path: Path) -> bool:
    """RTE-3's three-way files have YES, UNKNOWN and NO, and there NO is a contradiction."""
    with path.open("rb") as file:
        return any(re.search(rb"entailment=.UNKNOWN", line) for line in file)
