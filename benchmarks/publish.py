"""Time and peak memory of publishing a million pairs, and XML writing and reading beside minidom and NLTK.

python -m benchmarks.publish [PAIRS]
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from xml.dom import minidom

from benchmarks import harness, inflate
from guardian_rte.formats import rte_xml
from guardian_rte.formats.records import Example
from guardian_rte.settings import load_settings
from guardian_rte.snapshot import files
from guardian_rte.stages.converting import find_snapshot
from guardian_rte.store.schema import open_store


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


def measure(size: int = 1_000_000) -> dict[str, float]:
    with harness.scratch_home(GUARDIAN_RTE_EDITIONS="classic") as home, open_store(load_settings()) as database:
        harness.command("import", *harness.months())
        harness.command("extract")
        inflate.pairs(database, size)
        run = harness.command("publish")
        xml = find_snapshot("latest") / "classic.xml"
        published = files.read_manifest(xml.parent)["counts"]["classic"]["pairs"]
        with_nltk(harness.data_folder() / "rte/rte1_dev.xml")  # Its import is not timed.
        reading = seconds(lambda: with_nltk(xml)) / seconds(lambda: sum(1 for _ in rte_xml.read(xml)))
        pairs, scratch = list(rte_xml.read(xml)), home / "scratch.xml"
        writing = seconds(lambda: with_minidom(scratch, pairs)) / seconds(lambda: rte_xml.write(scratch, pairs))
    return {
        "pairs": published,
        "seconds": run.seconds,
        "megabytes": run.megabytes,
        "writing": writing,
        "reading": reading,
    }


if __name__ == "__main__":
    print(
        "Published {pairs:,} pairs in {seconds:.0f} s and {megabytes:.0f} MB. "
        "XML is written {writing:.1f}× as fast as by minidom, and read {reading:.1f}× as fast as by NLTK.".format_map(
            measure(*map(int, sys.argv[1:]))
        )
    )
