"""Writing a stream of records in any format, whole or not at all."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from guardian_rte.errors import BadRequest, Failure
from guardian_rte.formats.catalogue import Format
from guardian_rte.formats.partitions import Plan
from guardian_rte.formats.records import Example, Notes, Utterance

Record = Example | Utterance


@dataclass(frozen=True)
class Converted:
    """`labels` counts pairs by label, or sentences by intent. `notes` counts what was dropped or changed."""

    files: dict[Path, int]
    labels: dict[str, int]
    notes: dict[str, int]


def write(
    records: Iterable[Record], target: Path, form: Format, notes: Notes, plan: Plan | None = None, seed: int = 0
) -> Converted:
    """With a `plan`, `target` is a new folder."""
    labels: Counter[str] = Counter()

    def counted() -> Iterator[Record]:
        for record in records:
            labels[_stratum(record)] += 1
            yield record

    if target.is_dir() and (not plan or any(target.iterdir())):
        raise BadRequest(f"{target} is a folder{' that is not empty. Name a new one' if plan else '. Name a file'}.")
    if plan and target.is_file():
        raise BadRequest(f"Splits and folds go in a folder, but {target} is a file. Name a new folder.")
    try:
        with drafted(target) as draft:
            if plan:
                sizes = _write_parts(counted(), labels, draft, form, notes, plan, seed)
                files = {target / name: size for name, size in sizes.items()}
            else:
                form.write(draft, counted(), notes)
                files = {target: labels.total()}
    except (ValueError, OverflowError, TypeError) as error:
        raise Failure(
            f"One of the first {labels.total():,} records cannot be written as {form.name}: {error}."
        ) from None
    return Converted(files, dict(sorted(labels.items())), dict(+notes))


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A path to write a file or folder at, which takes the place of `target` only on success."""
    target = target.resolve()
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise BadRequest(f"{target} is not an ordinary file. Name one.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as folder:
        yield Path(folder, target.name)
        Path(folder, target.name).replace(target)


def lowered(record: Record) -> Record:
    """Labels keep their case."""
    if isinstance(record, Example):
        return replace(record, text=record.text.lower(), hypothesis=record.hypothesis.lower())
    at = [0, *accumulate(len(character.lower()) for character in record.text)]  # "İ" becomes two characters.
    return replace(
        record,
        text=record.text.lower(),
        entities=tuple(
            replace(entity, start=at[entity.start], end=at[entity.end], value=entity.value and entity.value.lower())
            for entity in record.entities
        ),
        tokens=tuple(replace(token, start=at[token.start], end=at[token.end]) for token in record.tokens),
    )


def _stratum(record: Record) -> str:
    return str(record.label) if isinstance(record, Example) else record.intent or "-"


def _write_parts(
    records: Iterable[Record], labels: Counter[str], folder: Path, form: Format, notes: Notes, plan: Plan, seed: int
) -> dict[str, int]:
    with tempfile.TemporaryFile(dir=folder.parent) as spool:
        for record in records:
            pickle.dump(record, spool)
        if labels.total() < len(plan.weights):
            raise Failure(f"{labels.total()} records are too few for {len(plan.weights)} parts.")
        sizes: Counter[str] = Counter()

        def part(name: str, wanted: set[int]) -> Iterator[Record]:
            spool.seek(0)
            piles, sizes[name] = plan.deal(labels, seed), 0
            for _ in range(labels.total()):
                if next(piles[_stratum(record := pickle.load(spool))]) in wanted:
                    sizes[name] += 1
                    yield record

        for stem, wanted in plan.files.items():
            name = stem + form.suffixes[0]
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # Each record is in several training folds, but its losses count once.
            form.write(folder / name, part(name, wanted), Notes() if stem.endswith("/train") else notes)
    return dict(sizes)
