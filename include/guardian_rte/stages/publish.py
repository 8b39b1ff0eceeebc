"""Publishing the built pairs as a new snapshot."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from guardian_rte.days import now, timestamp
from guardian_rte.errors import Failure, Outage
from guardian_rte.settings import Settings
from guardian_rte.snapshot import files, funnel, gate
from guardian_rte.snapshot.location import open_shelf
from guardian_rte.snapshot.shelf import Shelf
from guardian_rte.stages.building import Edition
from guardian_rte.stages.editions import editions
from guardian_rte.store import articles, builds, removals
from guardian_rte.store.database import Database

if TYPE_CHECKING:
    from guardian_rte.snapshot.writing import Written

log = logging.getLogger(__name__)

_CATCH_UP_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Published:
    path: Path
    is_new: bool
    pairs: dict[str, int]

    def __str__(self) -> str:
        sizes = ", ".join(f"{count:,} {edition} pairs" for edition, count in self.pairs.items())
        return f"{'Published' if self.is_new else 'Nothing new since'} {self.path.name} ({sizes}): {self.path}"


def publish(database: Database, settings: Settings, *, force: bool = False) -> Published:
    """Write a snapshot, and give it a version if it differs from LATEST and passes the gate."""
    shelf, wanted = open_shelf(settings), editions(database, settings)
    # With no lock held. While a long load runs, each round has less to catch up on than the last.
    for _ in range(_CATCH_UP_ROUNDS):
        if not _build(database, wanted):
            break
    try:
        with database.lock(removals.SNAPSHOTS_LOCK), shelf.draft() as draft:
            published = _unchanged(database, wanted, shelf) or _publish(database, settings, wanted, shelf, draft, force)
            for removed in shelf.prune(settings.keep_snapshots):
                log.info("Removed %s, which is past the newest %d and not pinned", removed, settings.keep_snapshots)
            return published
    except OSError as error:
        raise Outage(
            f"Cannot write a snapshot in {shelf.folder}: {error.strerror or error}. Earlier snapshots are untouched: "
            "free some space or mend the folder's permissions, then publish again."
        ) from None


def _unchanged(database: Database, wanted: Sequence[Edition], shelf: Shelf) -> Published | None:
    """The latest snapshot, if no day has been built since it was last found to be current, and it is sound."""
    latest = shelf.latest()
    with _built_view(database, wanted):
        state = _state(database, wanted)
    if not latest or not builds.is_published(database, latest, state) or any(files.wrong_sums(shelf.folder / latest)):
        return None
    builds.record_publishing(database, latest, state)
    counts = files.read_manifest(shelf.folder / latest)["counts"]
    return Published(shelf.folder / latest, False, {edition: count["pairs"] for edition, count in counts.items()})


def _publish(
    database: Database, settings: Settings, wanted: Sequence[Edition], shelf: Shelf, draft: Path, force: bool
) -> Published:
    # These bring in Arrow and scikit-learn, which a run with nothing to do should not wait for.
    from guardian_rte.snapshot.sealing import seal
    from guardian_rte.snapshot.verify import disagreements
    from guardian_rte.snapshot.writing import write_edition

    with _built_view(database, wanted):
        written = {
            e.name: write_edition(draft, e.name, partial(builds.published_pairs, database, e.name)) for e in wanted
        }
        manifest, state = _manifest(database, wanted, written), _state(database, wanted)
    sizes = {name: edition.labels.total() for name, edition in written.items()}
    previous = shelf.folder / versions[-1] if (versions := shelf.versions()) else None
    dataset = files.checksums(draft)
    if previous and files.same_dataset(previous, dataset, list(written)):
        _record(database, written, previous.name, state)
        return Published(previous, False, sizes)

    if faults := list(disagreements(draft, manifest)):
        raise Outage(f"What was written reads back otherwise: {faults[0]} Check the disk, then publish again.")
    gone = partial(removals.gone, database)
    found = (gate.objection(name, e.labels, previous, gone, settings.max_shrinkage) for name, e in written.items())
    if (objections := list(filter(None, found))) and not force:
        raise Failure(
            f"Not published: {'; '.join(objections)}. Check `guardian-rte status`. If this is intended, run "
            "`guardian-rte publish --force`, or trigger guardian_build with `force`."
        )
    name = shelf.next_version()
    manifest = {"version": name, "created": timestamp(now()), **manifest, "overridden": objections}
    seal(draft, manifest, dataset, {name: edition.profile for name, edition in written.items()}, previous)
    # A lost connection takes the lock against removals with it.
    shelf.commit(draft, name, still_alone=lambda: database.rows("SELECT"))
    _record(database, written, name, state)
    return Published(shelf.folder / name, True, sizes)


def _state(database: Database, wanted: Sequence[Edition]) -> str:
    names = [edition.name for edition in wanted]
    return " ".join([version("guardian-rte"), str(files.FORMAT_VERSION), *names, builds.state(database, names)])


def _record(database: Database, written: dict[str, Written], current: str, state: str) -> None:
    for name, edition in written.items():
        builds.record_crossings(database, name, edition.crossing)
    builds.record_publishing(database, current, state)


@contextmanager
def _built_view(database: Database, wanted: Sequence[Edition]) -> Iterator[None]:
    """One unchanging view of the store, in which no day is pending."""
    with ExitStack() as view:
        # Loads are held up only for the days that changed just now, and go on once the view is open.
        with database.lock(articles.ARTICLES_LOCK, shared=True):
            _build(database, wanted)
            view.enter_context(database.transaction(frozen=True))
            if any(edition.pending(database) for edition in wanted):
                raise Outage("Another process is building with other rules. Give all workers the same settings.")
        yield


def _build(database: Database, wanted: Sequence[Edition]) -> int:
    return sum(edition.build(database) for edition in wanted)


def _manifest(database: Database, wanted: Sequence[Edition], written: dict[str, Written]) -> dict[str, Any]:
    first, last = builds.day_span(database)
    refused = articles.refusals(database)
    return {
        "date_range": {"first": first, "last": last},
        "articles": articles.totals(database)[0],
        "counts": {name: {"pairs": e.labels.total(), **e.labels} for name, e in written.items()},
        "splits": {name: edition.splits for name, edition in written.items()},
        "funnel": {
            name: funnel.build(refused, builds.counts(database, name), e.labels, len(e.crossing) // 2)
            for name, e in written.items()
        },
        "settings": {name: value for edition in wanted for name, value in edition.settings.items()},
        "models": {name: value for edition in wanted for name, value in edition.models.items()},
        "code": {"guardian-rte": version("guardian-rte"), **{f"{e.name}_rules": e.version for e in wanted}},
    }
