"""Shares with their 95% confidence intervals."""

import math
from typing import TypedDict

_Z = 1.96


class Share(TypedDict):
    value: float
    low: float
    high: float
    of: int


def share(hits: float, total: float) -> Share | None:
    """Wilson's interval, which stays sound near 0 and 1 and for small samples."""
    if not total:
        return None
    value, spread = hits / total, _Z**2 / total
    centre = (value + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * (value * (1 - value) + spread / 4)) / (1 + spread)
    return Share(value=round(value, 4), low=round(centre - margin, 4), high=round(centre + margin, 4), of=round(total))


def percent(figure: Share | None) -> str:
    if figure is None:
        return "too few pairs"
    return f"{figure['value']:.1%} ({figure['low']:.1%} to {figure['high']:.1%}, of {figure['of']:,})"
