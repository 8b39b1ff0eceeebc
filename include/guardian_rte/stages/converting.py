"""Reading any dataset file or snapshot, and converting it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from guardian_rte.errors import BadRequest, Failure
from guardian_rte.formats import catalogue, conversion, partitions
from guardian_rte.formats.conversion import Converted, Record
from guardian_rte.formats.pair_rows import label_named
from guardian_rte.formats.records import BadFile, Example, Label, Notes, Utterance

Location = str | Path


def find_snapshot(name: Location) -> Path:
    """The folder of a version, of `latest`, or at a path."""
    from guardian_rte.settings import load_settings
    from guardian_rte.snapshot import location

    return location.find(load_settings(), name)


def read_pairs(
    source: Location,
    format: str | None = None,
    *,
    edition: str | None = None,
    split: str | None = None,
    labels: Sequence[str] = (),
    notes: Notes | None = None,
) -> Iterator[Example]:
    """The pairs of a file, or of a snapshot's edition or one of its splits. `labels` names numbered ones, from 0 up."""
    notes = Notes() if notes is None else notes
    if Path(source).is_file():
        return _of_a_file(Path(source), format, edition or split, notes, labels, of_pairs=True)  # type: ignore[return-value]
    from guardian_rte.snapshot import files

    if labels or split not in (None, "train", "validation", "test"):
        raise BadRequest("A snapshot's labels have names already, and its splits are train, validation and test.")
    folder = _snapshot(source, format)
    pairs = files.pairs(folder, files.chosen_edition(folder, edition))
    if split and "splits" not in files.read_manifest(folder):
        raise Failure(f"{folder} is from before snapshots had splits. Publish again, or name its XML file.")
    return (pair for pair in pairs if split in (None, pair.extras.get("split")))


def read_utterances(
    source: Location, format: str | None = None, *, edition: str | None = None, notes: Notes | None = None
) -> Iterator[Utterance]:
    """The sentences of a file, with their intents and entities. Those of a snapshot are model-labelled."""
    notes = Notes() if notes is None else notes
    if Path(source).is_file():
        return _of_a_file(Path(source), format, edition, notes, (), of_pairs=False)  # type: ignore[return-value]
    from guardian_rte.snapshot.sentences import utterances

    return utterances(read_pairs(source, format, edition=edition), notes)


def write(records: Iterable[Example] | Iterable[Utterance], target: Location, format: str | None = None) -> Converted:
    """Write pairs or sentences, whole or not at all."""
    form = _target_format(Path(target), format)

    def checked() -> Iterator[Record]:
        for record in records:
            if not isinstance(record, Example if form.of_pairs else Utterance):
                raise BadRequest(f"{form.name} holds {_what(form.of_pairs)}, and not a {type(record).__name__}.")
            yield record

    return conversion.write(checked(), Path(target), form, Notes())


def convert(
    source: Location,
    target: Location,
    to: str | None = None,
    *,
    source_format: str | None = None,
    edition: str | None = None,
    labels: Sequence[str] = (),
    lowercase: bool = False,
    split: Sequence[float] | None = None,
    folds: int | None = None,
    seed: int = 0,
) -> Converted:
    """With `split` or `folds`, `target` is a new folder."""
    if split is not None and folds is not None:
        raise BadRequest("Ask for a split or for folds, not both.")
    plan = partitions.splits(split) if split is not None else None if folds is None else partitions.folds(folds)
    target, notes = Path(target), Notes()
    given = (
        (catalogue.named(source_format) if source_format else catalogue.detect(Path(source)))
        if Path(source).is_file()
        else None
    )
    form = _target_format(target, to, of_pairs=not given or given.of_pairs)
    if Path(source).exists() and target.exists() and target.samefile(source):
        raise BadRequest(f"{target} is the input too. Name another file to write.")
    read = partial(read_pairs, labels=labels) if form.of_pairs else read_utterances
    records: Iterator[Record] = read(source, source_format, edition=edition, notes=notes)
    return conversion.write(map(conversion.lowered, records) if lowercase else records, target, form, notes, plan, seed)


def _target_format(target: Path, name: str | None, *, of_pairs: bool = True) -> catalogue.Format:
    if any(
        (above / "SHA256SUMS").exists() and (above / "manifest.json").exists() for above in target.resolve().parents
    ):
        raise BadRequest(f"{target} is inside a snapshot, and a snapshot never changes. Write it elsewhere.")
    if form := catalogue.named(name, to_write=True) if name else catalogue.by_suffix(target, of_pairs=of_pairs):
        return form
    raise BadRequest(f"The name {target} does not say which format to write. Name one with --to.")


def _snapshot(source: Location, format: str | None) -> Path:
    if Path(source).suffix and not Path(source).is_dir():
        raise Failure(f"There is no file {source}.")
    if format:
        raise BadRequest(f"{source} is not a file, so it has no format to name. Leave out --from.")
    return find_snapshot(source)


def _of_a_file(
    path: Path, name: str | None, part: str | None, notes: Notes, labels: Sequence[str], *, of_pairs: bool
) -> Iterator[Record]:
    if part:
        raise BadRequest(f"Only a snapshot has a part named {part!r}, and {path} is a file.")
    form = catalogue.named(name) if name else catalogue.detect(path)
    if form.of_pairs is not of_pairs:
        raise BadRequest(
            f"{path} looks like {form.name}, a format of {_what(form.of_pairs)}, but {_what(of_pairs)} are needed here."
        )
    order = [label for name in labels if (label := label_named(name))]
    if len(order) < len(labels):
        raise BadRequest(f"--labels takes some of {', '.join(Label)}, in the order of their numbers.")
    empty = True
    for record in form.read(path, notes, order):
        empty = False
        yield record
    if empty:
        raise BadFile(path, 1, f"read as {form.name}, it has no {_what(of_pairs)}")


def _what(of_pairs: bool) -> str:
    return "pairs" if of_pairs else "sentences with intents or entities"
