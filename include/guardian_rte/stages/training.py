"""Training and evaluating on any file of pairs, or on a snapshot's splits."""

import heapq
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from guardian_rte.classifiers.options import Options
from guardian_rte.errors import Failure
from guardian_rte.formats.records import Example, Label
from guardian_rte.pairs.pair import key_of
from guardian_rte.quality.evaluation import Evaluation
from guardian_rte.stages.converting import Location, read_pairs

if TYPE_CHECKING:
    from guardian_rte.classifiers.model import Model

log = logging.getLogger(__name__)
_MOST_VALIDATION = 2_000


def train(
    model: str,
    source: Location | Sequence[Location],
    out: Location | None = None,
    options: Options | None = None,
    *,
    validation: Location | None = None,
    edition: str | None = None,
    collapse: bool = False,
    max_pairs: int | None = None,
) -> "Model":
    """Of a snapshot, its train split. Its validation split decides when to stop, if it is the only source."""
    options, sources = options or Options(), [source] if isinstance(source, str | Path) else list(source)
    options.check(model)
    from guardian_rte.classifiers import saving
    from guardian_rte.classifiers.model import Model, collapsed

    if out:
        saving.check_free(Path(out))
    if validation is None and len(sources) == 1 and not Path(sources[0]).is_file():
        validation = sources[0]
    read = chain.from_iterable(_part(each, edition, "train") for each in sources)
    pairs = _labelled(collapsed(read) if collapse else read, max_pairs, options.seed)
    held = _part(validation, edition, "validation") if validation else iter(())
    trained = Model.train(model, pairs, _labelled(collapsed(held) if collapse else held, _MOST_VALIDATION, 0), options)
    if out:
        trained.save(out)
    return trained


def load_model(folder: Location) -> "Model":
    from guardian_rte.classifiers.model import Model

    return Model.load(folder)


def evaluate(
    model: "Model | Location",
    source: Location,
    *,
    edition: str | None = None,
    split: str = "test",
    collapse: bool = False,
) -> Evaluation:
    """Of a snapshot, one split."""
    pairs = _part(source, edition, split)
    if (first := next(pairs, None)) is None:
        raise Failure(f"{source} has no pairs in a split named {split!r}. Name another with --split.")
    loaded = load_model(model) if isinstance(model, str | Path) else model
    return loaded.evaluate(chain([first], pairs), collapse=collapse)


def _part(source: Location, edition: str | None, split: str) -> Iterator[Example]:
    return read_pairs(source) if Path(source).is_file() else read_pairs(source, edition=edition, split=split)


def _labelled(pairs: Iterable[Example], most: int | None, seed: int) -> list[Example]:
    skipped = 0

    def known() -> Iterator[Example]:
        nonlocal skipped
        for pair in pairs:
            pair.extras = {}
            skipped += pair.label is Label.UNLABELLED
            if pair.label is not Label.UNLABELLED:
                yield pair

    kept = heapq.nsmallest(most, known(), lambda p: key_of(f"sample {seed} {p.text}")) if most else list(known())
    if skipped:
        log.warning("Left out %s pairs that have no label.", f"{skipped:,}")
    return kept
