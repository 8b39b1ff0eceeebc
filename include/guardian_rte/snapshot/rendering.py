"""The templates of the card, the report and their plots. Whatever goes into HTML is escaped."""

import math
from collections.abc import Iterable

import jinja2

from guardian_rte.quality.audit import describe
from guardian_rte.snapshot import funnel

TERMS_URL = "https://www.theguardian.com/open-platform/terms-and-conditions"


def _axis_top(values: Iterable[float | None]) -> float:
    """A round number at or above the greatest, whose half is round too."""
    greatest = max((value for value in values if value), default=1)
    unit: float = 10 ** math.floor(math.log10(greatest))
    return next(step * unit for step in (1, 2, 3, 4, 5, 6, 8, 10) if step * unit >= greatest)


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__ or ""),
    autoescape=jinja2.select_autoescape(),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters["n"] = lambda number: f"{number:,.0f}" if number == int(number) else f"{number:,.1f}"
TEMPLATES.filters["axis_top"] = _axis_top
TEMPLATES.globals.update(terms_url=TERMS_URL, audit_rows=describe, funnel_steps=funnel.steps)
