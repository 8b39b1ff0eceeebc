"""What a load did, in words for a terminal or a run's note."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from guardian_rte.errors import Failure


@dataclass(slots=True)
class Report:
    window: str
    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)

    def totals(self) -> dict[str, int]:
        return {name: self.counts[name] for name in ("new", "changed", "unchanged", "withdrawn", "refused", "calls")}

    @contextmanager
    def on_failure(self) -> Iterator[None]:
        """Attach the counts so far to a failure, since the work that they describe is kept."""
        try:
            yield
        except Failure as failure:
            failure.add_note(str(self))
            raise

    def __str__(self) -> str:
        counts = ", ".join(f"{count:,} {name}" for name, count in self.totals().items())
        return "\n".join([f"{self.window}: {counts}.", *self.remarks])
