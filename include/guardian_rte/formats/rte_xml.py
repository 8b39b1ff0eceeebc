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
                value, entailment = extras.pop("value", ""), extras.pop("entailment", "")
                label = label_named(entailment or value)
                if entailment == "NO" and not value and three_way():
                    label = Label.CONTRADICTION
                sides = {child.tag: _text(child) for child in element}
                if label is None or "t" not in sides or "h" not in sides:
                    raise BadFile(
                        path, element.sourceline, "a pair needs a label such as TRUE or FALSE, a <t> and an <h>"
                    )
                if len(element) > 2 and notes is not None:
                    notes["elements besides one <t> and one <h> were not read"] += len(element) - 2
                name, kind = extras.pop("id", None) or str(number), extras.pop("kind", None)
                yield Example(name, label, sides["t"], sides["h"], kind, extras.pop("edited", "") == "true", extras)
                if number % 100 == 0 and (parent := element.getparent()) is not None:
                    del parent[: parent.index(element)]
    except etree.XMLSyntaxError as error:
        raise BadFile(path, error.lineno or 1, f"not well-formed XML ({error.msg})") from None


def _text(side: etree._Element) -> str:
    return ("".join(side.itertext()) if len(side) else side.text or "").strip()


def _says_unknown(path: Path) -> bool:
    """RTE-3's three-way files have YES, UNKNOWN and NO, and there NO is a contradiction."""
    with path.open("rb") as file:
        return any(re.search(rb"entailment=.UNKNOWN", line) for line in file)
