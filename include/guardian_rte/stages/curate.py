"""Building the curated edition."""

from collections.abc import Sequence
from datetime import date

from guardian_rte.models import hub
from guardian_rte.pairs.curated import edition
from guardian_rte.pairs.pair import Pair
from guardian_rte.settings import Settings
from guardian_rte.stages.building import Edition, text_models
from guardian_rte.store import verdicts
from guardian_rte.store.database import Database


def curated_edition(database: Database, settings: Settings, *, threads: int = 1, download: bool = True) -> Edition:
    rules, curation, model = settings.rules, settings.curation, hub.identity(settings.model, download=download)

    def judge(pairs: Sequence[Pair]) -> list[float]:
        keys = [verdicts.key_of(pair) for pair in pairs]
        scores = verdicts.find(database, model, keys)
        if unseen := {key: (p.text, p.hypothesis) for key, p in zip(keys, pairs, strict=True) if key not in scores}:
            from guardian_rte.models import entailment

            new = entailment.load(settings.model).scores(list(unseen.values()), threads)
            verdicts.save(database, model, dict(zip(unseen, new, strict=True)))
            # Read back, since another worker's verdict may have been stored first.
            scores = verdicts.find(database, model, keys)
        return [scores[key] for key in keys]

    return Edition(
        "curated",
        edition.VERSION,
        rules,
        rules.model_dump() | curation.model_dump(),
        text_models() | {"entailment": model},
        lambda day: edition.build_day(day, rules, curation, judge),
    )


def curate(database: Database, settings: Settings, days: Sequence[date] | None = None) -> int:
    return curated_edition(database, settings).build(database, days)
