"""An API result, checked and ready to store."""

import hashlib
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import orjson

from guardian_rte.days import ARCHIVE_YEARS

Result = dict[str, Any]

MAX_ARTICLE_BYTES = 2_000_000
MAX_ID_BYTES = 1_000
# Stands in for the text of a result that was too large to download.
OVERSIZED = "guardianRteOversized"

_HASHED_KEYS = ("id", "webTitle", "webUrl", "sectionId", "sectionName", "pillarId")
_HASHED_FIELDS = ("headline", "standfirst", "byline", "body", "bodyText", "legallySensitive", "lang")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Refusal(StrEnum):
    """Why a result is not stored."""

    NO_ID = "no_id"
    NOT_AN_ARTICLE = "not_an_article"
    NO_DATE = "no_date"
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    PURGED = "purged"


@dataclass(frozen=True, slots=True)
class Article:
    id: str
    published: datetime
    modified: datetime | None
    has_body: bool
    has_tags: bool
    hash: bytes
    result: bytes


@dataclass(frozen=True, slots=True)
class Refused:
    """A result that is not stored, under its id or else the place where it was found."""

    name: str
    reason: Refusal


def read_instant(value: object) -> datetime | None:
    try:
        instant = datetime.fromisoformat(value)  # type: ignore[arg-type]
        return instant.astimezone(UTC) if instant.tzinfo else instant.replace(tzinfo=UTC)
    except TypeError, ValueError, OverflowError:
        return None


def field(result: Result, name: str) -> Any:
    fields = result.get("fields")
    return fields.get(name) if isinstance(fields, dict) else None


def storable(value: Any) -> Any:
    """Drop NULs and lone surrogates, which Postgres cannot hold as text."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("", value)
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable(item) for item in value]
    return value


def read_result(result: Result, place: str) -> Article | Refused:
    """`place` names the result when it has no id."""
    name = storable(result["id"]) if isinstance(result.get("id"), str) else ""
    if not name.strip() or len(name.encode()) > MAX_ID_BYTES:
        return Refused(storable(place), Refusal.NO_ID)
    if result.get("type") not in ("article", None):
        return Refused(name, Refusal.NOT_AN_ARTICLE)
    if OVERSIZED in result:
        return Refused(name, Refusal.TOO_LARGE)
    published = read_instant(result.get("webPublicationDate") or field(result, "firstPublicationDate"))
    if published is None or published.year not in ARCHIVE_YEARS:
        return Refused(name, Refusal.NO_DATE)
    if not _well_formed(result):
        return Refused(name, Refusal.MALFORMED)
    if field(result, "body") and "bodyText" in result["fields"]:
        # It repeats the body, so keeping it would double the disk used.
        result = result | {"fields": {k: v for k, v in result["fields"].items() if k != "bodyText"}}
    try:
        result, encoded = _encode(result)
    except orjson.JSONEncodeError, RecursionError:
        return Refused(name, Refusal.MALFORMED)
    if len(encoded) > MAX_ARTICLE_BYTES:
        return Refused(name, Refusal.TOO_LARGE)
    return Article(
        id=name,
        published=published,
        modified=read_instant(field(result, "lastModified")),
        has_body=bool(field(result, "body")),
        has_tags=bool(result.get("tags")),
        hash=_content_hash(result, published),
        result=encoded,
    )


def _well_formed(result: Result) -> bool:
    tags = result.get("tags") or []
    texts = [result.get("webTitle"), *(field(result, name) for name in ("headline", "body", "bodyText"))]
    return (
        isinstance(result.get("fields") or {}, dict)
        and isinstance(tags, list)
        and all(isinstance(tag, dict) for tag in tags)
        and all(isinstance(text, str | None) for text in texts)
    )


def _encode(result: Result) -> tuple[Result, bytes]:
    # Walking every string is slow, and almost no result needs it.
    try:
        encoded = orjson.dumps(result)
        if b"\\u0000" not in encoded:
            return result, encoded
    except orjson.JSONEncodeError:
        pass
    result = storable(result)
    return result, orjson.dumps(result)


def _content_hash(result: Result, published: datetime) -> bytes:
    content = [
        published,
        [result.get(key) or None for key in _HASHED_KEYS],
        [field(result, name) or None for name in _HASHED_FIELDS],
        sorted(str(tag.get("id")) for tag in result.get("tags") or []),
    ]
    return hashlib.sha256(orjson.dumps(content)).digest()
