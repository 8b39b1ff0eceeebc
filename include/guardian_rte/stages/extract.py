"""Building the classic edition."""

from collections.abc import Sequence
from datetime import date

from guardian_rte.pairs import classic
from guardian_rte.settings import Settings
from guardian_rte.stages.building import Edition, text_models
from guardian_rte.store.database import Database


def classic_edition(settings: Settings) -> Edition:
    rules = settings.rules
    return Edition(
        "classic", classic.VERSION, rules, rules.model_dump(), text_models(), lambda day: classic.build_day(day, rules)
    )


def extract(database: Database, settings: Settings, days: Sequence[date] | None = None) -> int:
    return classic_edition(settings).build(database, days)
