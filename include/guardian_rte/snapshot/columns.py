"""The columns of a snapshot's Parquet files."""

from typing import Any

from guardian_rte.formats.records import Example
from guardian_rte.pairs.pair import StoredPair

_OF_AN_ARTICLE = {
    "article_id": ("string", "The id of the {}'s article in the Guardian API"),
    "url": ("string", "The address of the {}'s article"),
    "section": ("string", "The section of the {}'s article"),
    "date": ("date32", "The UTC publication day of the {}'s article"),
}
# Each one's Arrow type and meaning.
COLUMNS = {
    "uid": ("string", "The same in every version, for as long as the pair's words are"),
    "premise": ("string", "The text"),
    "hypothesis": ("string", "The statement that the text does or does not entail"),
    "label": ("int64", "0 is entailment and 1 is not_entailment, as in GLUE"),
    "kind": ("string", "How the pair was made"),
    "edited": ("bool", "Whether a program wrote or changed a side"),
    "score": ("float64", "The entailment model's probability of entailment. Null in classic"),
    "overlap": ("float64", "The share of the hypothesis's content words that the premise has too"),
    **{
        f"{side}_{name}": (kind, meaning.format(side))
        for side in ("premise", "hypothesis")
        for name, (kind, meaning) in _OF_AN_ARTICLE.items()
    },
}
TYPES = {name: kind for name, (kind, _) in COLUMNS.items()}


def kind_of(pair: Example) -> str:
    """The classic XML names no kind, since its label says it."""
    return pair.kind or ("headline" if pair.entails else "adjacent")


def row(pair: Example, stored: StoredPair, uid: str, overlap: float) -> dict[str, Any]:
    article = stored.pair.article, stored.url, stored.section, stored.day
    own = uid, pair.text, pair.hypothesis, pair.label, kind_of(pair), pair.edited, stored.pair.score, overlap
    return dict(zip(COLUMNS, (*own, *article, *article), strict=True))
