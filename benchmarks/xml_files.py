"""Writing XML beside minidom, and reading it beside NLTK."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from xml.dom import minidom

from benchmarks import harness
from guardian_rte import api
from guardian_rte.formats import rte_xml
from guardian_rte.formats.records import Example

PAIRS = 300_000


def with_minidom(path: Path, pairs: list[Example]) -> None:
    document = minidom.Document()
    corpus = document.appendChild(document.createElement("entailment-corpus"))
    for pair in pairs:
        element = corpus.appendChild(document.createElement("pair"))
        element.setAttribute("id", pair.id)
        element.setAttribute("value", "TRUE" if pair.entails else "FALSE")
        for tag, side in (("t", pair.text), ("h", pair.hypothesis)):
            element.appendChild(document.createElement(tag)).appendChild(document.createTextNode(side))
    with path.open("w", encoding="utf-8") as file:
        document.writexml(file, addindent=" ", newl="\n")


def with_nltk(path: Path) -> int:
    import nltk
    from nltk.corpus.reader import RTECorpusReader

    nltk.data.path.append(str(path.parent))
    return len(RTECorpusReader(str(path.parent), [path.name]).pairs(path.name))


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def rows() -> Iterator[harness.Row]:
    real = islice(cycle(rte_xml.read(harness.SNAPSHOT / "classic.xml")), PAIRS)
    pairs = [
        replace(pair, id=str(n), text=f"{pair.text} {n}", hypothesis=f"{n} {pair.hypothesis}")
        for n, pair in enumerate(real)
    ]
    with harness.scratch_home() as home:
        xml, small = home / "pairs.xml", harness.SNAPSHOT / "classic.xml"
        writing = seconds(lambda: with_minidom(xml, pairs)) / seconds(lambda: rte_xml.write(xml, pairs))
        pairs.clear()
        with_nltk(small.resolve())  # Its import is not timed.
        nltk = seconds(lambda: with_nltk(xml))
        reading, whole = (
            seconds(lambda: sum(1 for _ in rte_xml.read(xml))),
            seconds(lambda: api.convert(xml, home / "a.jsonl")),
        )
        few, many = (harness.command("convert", source, home / "b.xml").megabytes for source in (small, xml))
    yield "XML writing against minidom", "≥ 4×", f"{writing:.1f}×"
    yield (
        "`convert` from RTE XML against NLTK's reader",
        "≥ 2×",
        f"{nltk / reading:.1f}× to read; {nltk / whole:.1f}× with JSON Lines written too",
    )
    yield "Memory of XML to XML, for 10,000 and 300,000 pairs", "flat", f"{few:.0f} and {many:.0f} MB"
