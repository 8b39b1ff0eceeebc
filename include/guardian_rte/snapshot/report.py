"""A snapshot's report.html: one file, with no script and nothing to fetch."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from guardian_rte.days import DAY
from guardian_rte.formats.records import Example
from guardian_rte.snapshot import columns, files
from guardian_rte.snapshot.rendering import TEMPLATES
from guardian_rte.snapshot.writing import Profile

_MOST_DAYS = 400
_SECTIONS = 12
# Each measure's bin width, and where its last bin starts.
_BINS = {"text": (5, 80), "hypothesis": (3, 48), "overlap": (10, 100)}


def report(manifest: files.Manifest, profiles: dict[str, Profile], samples: dict[str, list[Example]]) -> str:
    editions = {
        edition: {
            "timeline": _timeline(profile),
            "sections": _sections(profile),
            "histograms": {measure: _histogram(profile, measure) for measure in _BINS},
            "samples": _some_of_each_kind(samples[edition]),
        }
        for edition, profile in sorted(profiles.items(), reverse=True)
    }
    return TEMPLATES.get_template("report.html").render(manifest=manifest, editions=editions)


def _timeline(profile: Profile) -> dict[str, Any]:
    """Days with no pairs are plotted too, so that a gap shows."""
    days = sorted(profile.days)
    span = [days[0] + n * DAY for n in range((days[-1] - days[0]).days + 1)] if days else []
    counts = Counter[str]()
    for day in span:
        counts[str(day)[: 10 if len(span) <= _MOST_DAYS else 7]] += profile.days[day]
    return {"unit": "day" if len(span) <= _MOST_DAYS else "month", "names": [*counts], "counts": [*counts.values()]}


def _sections(profile: Profile) -> list[tuple[str, int]]:
    top = sorted(profile.sections.items(), key=lambda item: (-item[1], item[0]))
    rest = sum(count for _, count in top[_SECTIONS:])
    return top[:_SECTIONS] + ([(f"{len(top) - _SECTIONS} others", rest)] if rest else [])


def _histogram(profile: Profile, measure: str) -> dict[str, Any]:
    width, last = _BINS[measure]
    starts, series = range(0, last + 1, width), {}
    for label in ("TRUE", "FALSE"):
        series[label] = [0] * len(starts)
        for value, count in profile.measures[measure, label].items():
            series[label][min(value, last) // width] += count
    names = [f"{start}–{start + width - 1}" for start in starts[:-1]] + [f"{last}{'+' * (measure != 'overlap')}"]
    return {"names": names, "series": series}


def _some_of_each_kind(sample: Sequence[Example]) -> list[tuple[str, Example]]:
    kinds: dict[tuple[bool, str], list[Example]] = {}
    for pair in sample:
        kinds.setdefault((not pair.entails, columns.kind_of(pair)), []).append(pair)
    each = max(1, 10 // max(1, len(kinds)))
    return [(kind, pair) for (_, kind), pairs in sorted(kinds.items()) for pair in pairs[:each]]
