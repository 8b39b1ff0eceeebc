"""Training and evaluating on any file of pairs, or on a snapshot's splits."""

from __future__ import annotations  # Or inspecting these public functions would need Model, and so torch.

import heapq
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from guardian_rte.classifiers.options import MOST_VALIDATION, Options
from guardian_rte.errors import BadRequest, Failure
from guardian_rte.formats import model_folder
from guardian_rte.formats.records import Example, Label
from guardian_rte.pairs.pair import key_of
from guardian_rte.quality.evaluation import Evaluation
from guardian_rte.stages.converting import Location, read_pairs

if TYPE_CHECKING:
    from guardian_rte.classifiers.model import Model

log = logging.getLogger(__name__)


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
) -> Model:
    """Of a snapshot, its train split. Its validation split decides when to stop, if it is the only source."""
    options, sources = options or Options(), [source] if isinstance(source, str | Path) else list(source)
    options.check(model)
    if out:
        model_folder.check_free(Path(out))
    if edition and all(Path(each).is_file() for each in [*sources, *filter(None, [validation])]):
        raise BadRequest("Only a snapshot has editions, and these are files. Leave out --edition.")
    from guardian_rte.classifiers.model import Model, collapsed

    is_named = validation is not None
    if validation is None and len(sources) == 1 and not Path(sources[0]).is_file():
        validation = sources[0]
    read = chain.from_iterable(_part(each, edition, "train") for each in sources)
    pairs = _labelled(collapsed(read) if collapse else read, max_pairs, options.seed)
    if not pairs and not any(Path(each).is_file() for each in sources):
        raise Failure("The snapshot's train split is empty. Splits go by day, so load three days or more.")
    held = _part(validation, edition, "validation") if validation else iter(())
    held_out = _labelled(collapsed(held) if collapse else held, MOST_VALIDATION, 0)
    if is_named and not held_out:
        raise Failure(f"{validation} has no labelled pairs to validate on.")
    trained = Model.train(model, pairs, held_out, options)
    if out:
        trained.save(out)
    return trained


def load_model(folder: Location) -> Model:
    from guardian_rte.classifiers.model import Model

    return Model.load(folder)


def evaluate(
    model: Model | Location,
    source: Location,
    *,
    edition: str | None = None,
    split: str | None = None,
    collapse: bool = False,
) -> Evaluation:
    """Of a snapshot, one split: by default, test."""
    split = split or (None if Path(source).is_file() else "test")
    pairs = read_pairs(source, edition=edition, split=split)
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
