"""Writing an edition's dataset files, as one stream."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import orjson

from guardian_rte.formats import parquet, rte_xml
from guardian_rte.formats.records import Example, Label
from guardian_rte.pairs.pair import StoredPair, label_name
from guardian_rte.snapshot import columns, files, splits


@dataclass
class Profile:
    """What the report plots. `measures` counts each value of each measure, by label."""

    days: Counter[date] = field(default_factory=Counter)
    sections: Counter[str] = field(default_factory=Counter)
    measures: dict[tuple[str, str], Counter[int]] = field(default_factory=lambda: defaultdict(Counter))


@dataclass(frozen=True)
class Written:
    """`crossing` has the keys of the pairs that were left out to keep the splits apart."""

    labels: Counter[str]
    splits: dict[str, dict[str, Any]]
    crossing: Sequence[int]
    profile: Profile


def write_edition(folder: Path, edition: str, pairs: Callable[[], Iterable[StoredPair]]) -> Written:
    """`pairs` is called twice, and must give the same both times."""
    left_out, crossing = splits.crossing(pairs(), folder), array("q")
    # Only now, so that scikit-learn's 130 MB are not added to the peak above.
    from guardian_rte.quality.shortcuts import overlap

    labels, sizes, profile = Counter(TRUE=0, FALSE=0), Counter[str](), Profile()
    tables: dict[str, parquet.Writer] = {}
    with ExitStack() as stack:
        sources = stack.enter_context((folder / f"{edition}{files.SOURCES}").open("wb"))

        def examples() -> Iterator[Example]:
            for stored, crosses in zip(pairs(), left_out, strict=True):
                if crosses:
                    crossing.append(stored.key)
                    continue
                pair, split, uid = stored.pair, splits.split_of(stored.day), files.uid(stored.key)
                labels[value := label_name(pair.label)] += 1
                sizes[split] += 1
                number = labels.total()
                example = Example(str(number), Label.of(pair.label), pair.text, pair.hypothesis, pair.kind, pair.edited)
                source: dict[str, object] = {"id": number, "value": value, "articles": [pair.article]}
                if pair.kind:
                    source.update(kind=pair.kind, edited=pair.edited, score=pair.score)
                source.update(uid=uid, split=split, url=stored.url, section=stored.section, date=stored.day)
                sources.write(orjson.dumps(source, option=orjson.OPT_APPEND_NEWLINE))
                if split not in tables:  # `datasets` cannot load an empty split, so one has no file.
                    writer = parquet.Writer(folder / split, columns.TYPES, parquet.TWO_LABELS)
                    tables[split] = stack.enter_context(closing(writer))
                shared = round(overlap(example), 4)
                tables[split].add(columns.row(example, stored, uid, shared))
                _measure(profile, stored, value, shared)
                yield example

        rte_xml.write(folder / f"{edition}.xml", examples())
    named = {}
    for split in filter(tables.__contains__, splits.SPLITS):
        # `datasets` caches by file name, and would give an older snapshot's rows for the same name.
        name = f"{edition}-{split}-{files.checksum(folder / split)[:16]}.parquet"
        (folder / split).rename(folder / name)
        named[split] = {"file": name, "pairs": sizes[split]}
    return Written(labels, named, crossing, profile)


def _measure(profile: Profile, stored: StoredPair, label: str, shared: float) -> None:
    profile.days[stored.day] += 1
    profile.sections[stored.section or "none"] += 1
    profile.measures["text", label][stored.pair.text.count(" ") + 1] += 1
    profile.measures["hypothesis", label][stored.pair.hypothesis.count(" ") + 1] += 1
    profile.measures["overlap", label][round(shared * 100)] += 1
