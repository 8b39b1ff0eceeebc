"""A stand-in for the Guardian API on loopback, which serves recorded results.

It has the real one's awkward habits: ties come in a new order on every call, page numbers stop at a
depth, and a page past the end is an error.
"""

import json
import math
import random
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from guardian_rte import article
from guardian_rte.days import DAY, SECOND
from guardian_rte.source.page import PAGE_SIZE

_NEVER = datetime.min.replace(tzinfo=UTC)
_DATE_FIELDS = {
    "last-modified": "lastModified",
    "first-publication": "firstPublicationDate",
    "newspaper-edition": "newspaperEditionDate",
}

Params = Mapping[str, str]


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)


class _Invalid(Exception):
    pass


class StandIn:
    """`results` may be changed while it serves. With no `key`, any key is accepted."""

    def __init__(
        self,
        results: Iterable[article.Result],
        *,
        key: str | None = None,
        calls_per_day: int | None = None,
        seed: int | None = None,
    ) -> None:
        self.results = {result.get("id"): result for result in results}
        self.key = key
        self.calls_per_day = calls_per_day
        self.deepest_row = 38_000
        self.calls: list[Params] = []
        self._random = random.Random(seed)

    @contextmanager
    def serving(self, port: int = 0) -> Iterator[str]:
        """Serve in a thread, and give the base URL."""
        answer = self.answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                url = urlsplit(self.path)
                reply = answer(url.path, dict(parse_qsl(url.query)))
                headers = {"Content-Type": "application/json", "Content-Length": str(len(reply.body))}
                with suppress(ConnectionError):
                    self.send_response(reply.status)
                    for name, value in (headers | reply.headers).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(reply.body)

            def log_message(self, *_: Any) -> None:
                """Stay silent, since URLs hold the key."""

        with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()

    def answer(self, path: str, params: Params) -> Reply:
        self.calls.append(params)
        if "api-key" not in params:
            return _reply(401, {"message": "No API key found in request"})
        if self.key not in (None, params["api-key"]):
            return _reply(403, {"message": "Invalid authentication credentials"})
        if self.calls_per_day is not None and len(self.calls) > self.calls_per_day:
            return _reply(429, {"message": "API rate limit exceeded"}, {"X-RateLimit-Remaining-Day": "0"})
        if path != "/search":
            return _reply(404, {"response": {"status": "error", "message": "The resource was not found."}})
        try:
            return _reply(200, {"response": self.search(params)})
        except _Invalid as error:
            return _reply(400, {"response": {"status": "error", "message": str(error)}})

    def search(self, params: Params) -> dict[str, Any]:
        number, size = params.get("page", "1"), params.get("page-size", "10")
        order = params.get("order-by", "newest")
        if not number.isdecimal() or int(number) < 1:
            raise _Invalid("page must be a positive integer")
        if not size.isdecimal() or int(size) > PAGE_SIZE:
            raise _Invalid(f"page-size must be an integer between 0 and {PAGE_SIZE}")
        if order not in ("newest", "oldest"):
            raise _Invalid("order-by parameter should be 'newest' (default) or 'oldest'")
        matches = self._matches(params)
        start = (int(number) - 1) * int(size)
        if matches and start >= len(matches):
            raise _Invalid("requested page is beyond the number of available pages")
        if start + int(size) > self.deepest_row:
            raise _Invalid("Content API does not support paging this far")
        self._random.shuffle(matches)
        matches.sort(key=lambda result: _date(result, params.get("order-date")), reverse=order == "newest")
        return {
            "status": "ok",
            "userTier": "developer",
            "total": len(matches),
            "startIndex": start + 1 if matches else 0,
            "pageSize": int(size),
            "currentPage": int(number),
            "pages": math.ceil(len(matches) / max(1, int(size))),
            "orderBy": order,
            "results": [_shown(result, params) for result in matches[start : start + int(size)]],
        }

    def _matches(self, params: Params) -> list[article.Result]:
        matches = list(self.results.values())
        for name, values_of in {
            "ids": lambda result: [result.get("id")],
            "type": lambda result: [result.get("type", "article")],
            "section": lambda result: [result.get("sectionId")],
            "lang": lambda result: [article.field(result, "lang")],
            "tag": lambda result: [tag.get("id") for tag in result.get("tags", [])],
        }.items():
            if name in params:
                wanted = set(params[name].split("," if name == "ids" else "|"))
                matches = [result for result in matches if wanted.intersection(values_of(result))]  # type: ignore[no-untyped-call]
        clock = params.get("use-date")
        if "from-date" in params:
            since = _bound(params["from-date"])
            matches = [result for result in matches if _date(result, clock) >= since]
        if "to-date" in params:
            until = _bound(params["to-date"]) + (SECOND if "T" in params["to-date"] else DAY)
            matches = [result for result in matches if _NEVER < _date(result, clock) < until]
        return matches


def _reply(status: int, body: object, headers: dict[str, str] | None = None) -> Reply:
    return Reply(status, json.dumps(body).encode(), headers or {})


def _bound(text: str) -> datetime:
    if instant := article.read_instant(text):
        return instant
    raise _Invalid("Dates must be an ISO8601 date or datetime")


def _date(result: article.Result, clock: str | None) -> datetime:
    name = _DATE_FIELDS.get(clock or "")
    return article.read_instant(article.field(result, name) if name else result.get("webPublicationDate")) or _NEVER


def _shown(result: article.Result, params: Params) -> article.Result:
    shown = {key: value for key, value in result.items() if key not in ("fields", "tags")}
    if wanted := set(params.get("show-fields", "").split(",")) - {""}:
        fields = result.get("fields") or {}
        shown["fields"] = {name: value for name, value in fields.items() if value and wanted & {name, "all"}}
    if wanted := set(params.get("show-tags", "").split(",")) - {""}:
        shown["tags"] = [tag for tag in result.get("tags") or [] if wanted & {tag.get("type"), "all"}]
    return shown
