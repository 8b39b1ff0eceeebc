"""A snapshot's dataset card."""

from typing import Any

from guardian_rte.quality.audit import describe

_TERMS = """\
**You need the Guardian's permission for this use.** The text is the Guardian's. Its standard
[terms](https://www.theguardian.com/open-platform/terms-and-conditions) bar machine learning, text mining and keeping
content beyond 24 hours, and do not permit redistribution. guardian-rte's licence covers its code alone.
"""
_METHOD = {
    "classic": """\
TRUE is an article's first sentence and its headline. FALSE is two adjacent later sentences. Nothing checks these
labels, many are wrong, and a final full stop gives them away.
""",
    "curated": """\
Recommended for training. Labels are model-labelled: a pretrained entailment model has checked every pair, and no person
has. Each pair's `kind` says how it was made.

**In a pair marked `edited="true"`, a program has written or changed a side. These are
made-up statements about real people and organisations, and many are false on purpose.** The Guardian did not publish
them. Do not quote them or take them as fact. Pairs that mention crime or death, as far as a word list can tell, are
never edited.
""",
}


def card(manifest: dict[str, Any]) -> str:
    days = manifest["date_range"]
    parts = [
        f"# Guardian textual entailment, {manifest['version']}\n",
        f"Pairs from {manifest['articles']:,} articles of {days['first']} to {days['last']}. `manifest.json` has the "
        "funnel, settings and models.\n",
        _TERMS,
    ]
    for edition, audit in manifest["audit"].items():
        rows = "".join(f"| {name} | {value} |\n" for name, value in describe(audit))
        parts += [f"## {edition}.xml\n", _METHOD[edition], f"| Audit | With 95% intervals |\n|---|---|\n{rows}"]
    return "\n".join(parts)
