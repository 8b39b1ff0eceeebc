"""The XML of the first PASCAL RTE challenge, streamed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from guardian_rte.errors import Failure

# RTE-1 has value="TRUE". Later challenges have entailment="YES", and some have three labels.
_LABELS = dict.fromkeys(("TRUE", "YES", "ENTAILMENT"), True) | dict.fromkeys(
    ("FALSE", "NO", "UNKNOWN", "CONTRADICTION"), False
)


@dataclass(frozen=True, slots=True)
class RtePair:
    id: str
    label: bool
    text: str
    hypothesis: str
    kind: str | None = None
    edited: bool = False


def write(path: Path, pairs: Iterable[RtePair]) -> None:
    # One element is filled in again and again, which is much faster than making one for each pair.
    element = etree.Element("pair")
    text, hypothesis = etree.SubElement(element, "t"), etree.SubElement(element, "h")
    with path.open("wb") as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<entailment-corpus>\n')
        for pair in pairs:
            element.attrib.clear()
            element.set("id", pair.id)
            element.set("value", "TRUE" if pair.label else "FALSE")
            if pair.kind:
                element.set("kind", pair.kind)
            if pair.edited:
                element.set("edited", "true")
            text.text, hypothesis.text = pair.text, pair.hypothesis
            file.write(b"  %b\n" % etree.tostring(element, encoding="utf-8"))
        file.write(b"</entailment-corpus>\n")


def read(path: Path) -> Iterator[RtePair]:
    """Padding around a side is dropped. No DTD is fetched, and no entity expanded."""
    try:
        with path.open("rb") as file:
            for _, element in etree.iterparse(file, tag="pair", resolve_entities=False, no_network=True):
                yield _pair(element, path)
                element.clear()
                while (previous := element.getprevious()) is not None and (parent := element.getparent()) is not None:
                    parent.remove(previous)
    except etree.XMLSyntaxError as error:
        raise Failure(f"{path}:{error.lineno}: not well-formed XML ({error.msg}).") from None


def _pair(element: etree._Element, path: Path) -> RtePair:
    label = _LABELS.get((element.get("value") or element.get("entailment") or "").strip().upper())
    sides = [element.find("t"), element.find("h")]
    if label is None or None in sides:
        raise Failure(f"{path}:{element.sourceline}: a pair needs a label such as TRUE or FALSE, a <t> and an <h>.")
    text, hypothesis = ("".join(side.itertext()).strip() for side in sides if side is not None)
    return RtePair(element.get("id", ""), label, text, hypothesis, element.get("kind"), element.get("edited") == "true")
