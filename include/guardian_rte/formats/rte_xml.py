"""The XML of the first PASCAL RTE challenge, streamed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from guardian_rte.errors import Failure

_LABELS = {"TRUE": True, "FALSE": False}


@dataclass(frozen=True, slots=True)
class RtePair:
    id: str
    label: bool
    text: str
    hypothesis: str


def write(path: Path, pairs: Iterable[RtePair]) -> None:
    # One element is filled in again and again, which is much faster than making one for each pair.
    element = etree.Element("pair", id="", value="")
    text, hypothesis = etree.SubElement(element, "t"), etree.SubElement(element, "h")
    with path.open("wb") as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<entailment-corpus>\n')
        for pair in pairs:
            element.set("id", pair.id)
            element.set("value", "TRUE" if pair.label else "FALSE")
            text.text, hypothesis.text = pair.text, pair.hypothesis
            file.write(b"  %b\n" % etree.tostring(element, encoding="utf-8"))
        file.write(b"</entailment-corpus>\n")


def read(path: Path) -> Iterator[RtePair]:
    try:
        with path.open("rb") as file:
            for _, element in etree.iterparse(file, tag="pair", resolve_entities=False, no_network=True):
                label, text, hypothesis = (
                    _LABELS.get(element.get("value", "")),
                    element.findtext("t"),
                    element.findtext("h"),
                )
                if label is None or text is None or hypothesis is None:
                    raise Failure(f"{path}:{element.sourceline}: a pair needs a TRUE or FALSE value, a <t> and an <h>.")
                yield RtePair(element.get("id", ""), label, text, hypothesis)
                element.clear()
                while (previous := element.getprevious()) is not None and (parent := element.getparent()) is not None:
                    parent.remove(previous)
    except etree.XMLSyntaxError as error:
        raise Failure(f"{path}:{error.lineno}: not well-formed XML ({error.msg}).") from None
