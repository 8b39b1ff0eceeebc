"""Calls to the Guardian Content API."""

import json
import logging
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime, timedelta
from http import HTTPStatus
from urllib.parse import quote, quote_plus

import requests
import tenacity
import urllib3

from guardian_rte.article import OVERSIZED, Result, field, storable
from guardian_rte.days import DAY, midnight, now
from guardian_rte.errors import Failure, Outage, OutOfQuota
from guardian_rte.settings import Settings
from guardian_rte.source.page import PAGE_SIZE, BadQuery, Page, Query

log = logging.getLogger(__name__)

MAX_REPLY_BYTES = 64_000_000
ATTEMPTS = 8
_LONGEST_WAIT = 120  # Seconds. Past this, waiting inside the process would hold a worker for nothing.
_TIMEOUTS_PER_REPLY = 5  # The timeout is per read, so a trickle would otherwise never end.
_MAX_IDS = 50
_MAX_IDS_LENGTH = 6_000  # Gateways commonly refuse URLs past 8 KB.
_FIELDS = (
    "headline,standfirst,trailText,byline,body,bodyText,wordcount,firstPublicationDate,lastModified,"
    "productionOffice,publication,shortUrl,legallySensitive,lang"
)
_WHOLE = {"show-fields": _FIELDS, "show-tags": "all"}
_OUTLINE = {"show-fields": "lastModified"}

# Waits until a call is allowed, counts it, and gives the time at which it is made.
Permit = Callable[[], AbstractContextManager[datetime]]


class _TooLarge(Outage):
    pass


class _Throttled(Outage):
    def __init__(self, wait: float) -> None:
        super().__init__("429 rate limit exceeded")
        self.wait = wait


def _hide_key(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"api-key=[^&\s\"']+", "api-key=***", record.getMessage()), ()
    return True


# The key can only go in the URL, and these loggers write URLs.
for _name in ("connection", "connectionpool", "poolmanager", "response", "util.retry"):
    logging.getLogger(f"urllib3.{_name}").addFilter(_hide_key)


def require_key(settings: Settings) -> str:
    if key := settings.api_key and settings.api_key.get_secret_value().strip():
        return key
    raise Failure(
        "There is no API key. Set GUARDIAN_API_KEY (under Airflow, the password of the guardian_default "
        "connection). Keys come from https://open-platform.theguardian.com/access/"
    )


def id_batches(ids: Sequence[str]) -> Iterator[list[str]]:
    """Group ids so that each group, and one more id, fits in one call."""
    batch: list[str] = []
    length = 0
    for name in ids:
        size = len(quote_plus(name + ","))
        if batch and (len(batch) == _MAX_IDS - 1 or length + size > _MAX_IDS_LENGTH):
            yield batch
            batch, length = [], 0
        batch.append(name)
        length += size
    if batch:
        yield batch


class Client:
    """Searches for articles. Every attempt, retries included, first takes a permit."""

    def __init__(self, settings: Settings, session: requests.Session, permit: Permit) -> None:
        self._key = require_key(settings)
        self._settings = settings
        self._session = session
        self._permit = permit

    def search(self, query: Query) -> Page:
        try:
            return self._call({**query, **_WHOLE})
        except _TooLarge:
            log.warning("A reply is over %d MB: fetching its articles by id", MAX_REPLY_BYTES // 10**6)
        outline = self.outline(query)
        ids = [result["id"] for result in outline.results]
        whole = {result["id"]: result for batch in id_batches(ids) for result in self.look_up(batch).results}
        # Paging goes by the dates on a page, so they must be the ones that it was sorted by.
        if any(_dates(result) != _dates(whole.get(result["id"], {})) for result in outline.results):
            raise Outage("Articles changed while an oversized page was being fetched. Run again.")
        return replace(outline, results=[whole[name] for name in ids])

    def outline(self, query: Query) -> Page:
        """Search for ids and dates, with no text."""
        return self._call({**query, **_OUTLINE})

    def look_up(self, ids: Sequence[str]) -> Page:
        """Fetch articles by id. Those that the API does not know are left out."""
        query = {"ids": ",".join(ids)}
        try:
            return self._call(query | _WHOLE)
        except BadQuery as refusal:  # One item may be closed to us, and the most ids per call is not documented.
            if len(ids) == 1:
                return Page([], 0, PAGE_SIZE, refusal.asked_at)
        except _TooLarge:
            if len(ids) == 1:
                page = self.outline(query)
                return replace(page, results=[result | {OVERSIZED: True} for result in page.results])
        first, second = self.look_up(ids[: len(ids) // 2]), self.look_up(ids[len(ids) // 2 :])
        return replace(first, results=first.results + second.results, total=first.total + second.total)

    def _call(self, query: Query) -> Page:
        backoff = tenacity.wait_exponential(multiplier=self._settings.retry_seconds)

        def wait(state: tenacity.RetryCallState) -> float:
            error = state.outcome and state.outcome.exception()
            seconds = max(backoff(state), error.wait if isinstance(error, _Throttled) else 0)
            log.warning("API call %d of %d failed (%s)", state.attempt_number, ATTEMPTS, error)
            return seconds

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(lambda e: type(e) in (Outage, _Throttled)),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=wait,
        )
        try:
            return retrying(self._attempt, {"type": "article", "page-size": PAGE_SIZE, **query})
        except tenacity.RetryError as exhausted:
            error = exhausted.last_attempt.exception()
        if isinstance(error, _Throttled):
            raise OutOfQuota("The API keeps answering 429: the key's quota looks spent.", now() + DAY / 24)
        raise Outage(
            f"The API at {self._settings.api_url} failed {ATTEMPTS} times ({error}). Nothing is lost: "
            f"check GUARDIAN_API_URL and the network, then run again. The query was {dict(query)}."
        )

    def _attempt(self, query: Query) -> Page:
        try:
            with self._permit() as asked_at:
                response = self._session.get(
                    f"{self._settings.api_url.rstrip('/')}/search",
                    params={**query, "api-key": self._key},
                    timeout=self._settings.timeout_seconds,
                    allow_redirects=False,
                    stream=True,
                )
            with response:
                body = self._read(response)
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            # Its text holds the URL, and so the key. Raising outside this block leaves no link to it.
            cause = type(error).__name__
        else:
            self._check_status(response, body, asked_at)
            return _page(body, int(query.get("page", 1)), asked_at)
        raise Outage(cause)

    def _read(self, response: requests.Response) -> bytearray:
        deadline = time.monotonic() + self._settings.timeout_seconds * _TIMEOUTS_PER_REPLY
        body = bytearray()
        while chunk := response.raw.read1(1 << 16, decode_content=True):
            body += chunk
            if len(body) > MAX_REPLY_BYTES:
                raise _TooLarge(f"The API sent a reply of over {MAX_REPLY_BYTES // 10**6} MB. Try again later.")
            if time.monotonic() > deadline:
                raise Outage("the reply came too slowly")
        return body

    def _check_status(self, response: requests.Response, body: bytearray, asked_at: datetime) -> None:
        status = response.status_code
        if status == HTTPStatus.OK:
            return
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            raise _throttle(response.headers)
        if status == HTTPStatus.REQUEST_TIMEOUT or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise Outage(f"status {status}")
        answer = f"{status} {self._message(body)}".strip()
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) and "tier" not in answer:
            raise Failure(
                f"The API refused the key ({answer}). Check GUARDIAN_API_KEY "
                "(under Airflow, the password of the guardian_default connection)."
            )
        if status >= HTTPStatus.BAD_REQUEST:
            raise BadQuery(answer, asked_at)
        raise Failure(f"{self._settings.api_url}/search answered {answer}. Check GUARDIAN_API_URL.")

    def _message(self, body: bytearray) -> str:
        try:
            reply = json.loads(body)
            message: str = storable(str(reply.get("response", reply)["message"]))
        except ValueError, AttributeError, KeyError, TypeError, RecursionError:
            return ""
        for form in (self._key, quote_plus(self._key), quote(self._key)):
            message = message.replace(form, "***")
        return message[:200]


def _dates(result: Result) -> tuple[object, object]:
    return result.get("webPublicationDate"), field(result, "lastModified")


def _throttle(headers: Mapping[str, str]) -> Failure:
    if headers.get("X-RateLimit-Remaining-Day") == "0":
        return OutOfQuota("The API says that today's calls are spent.", midnight(now().date() + DAY))
    told = headers.get("Retry-After") or headers.get("RateLimit-Reset") or ""
    wait = min(int(told), DAY.total_seconds()) if told.isdecimal() else 0
    if wait > _LONGEST_WAIT:
        return OutOfQuota("The API says that the key's quota is spent.", now() + timedelta(seconds=wait))
    return _Throttled(wait)


def _page(body: bytearray, number: int, asked_at: datetime) -> Page:
    try:
        reply = json.loads(body, strict=False)["response"]
        page = Page(list(reply["results"]), int(reply["total"]), int(reply["pageSize"]), asked_at)
        sound = reply["status"] == "ok" and page.size > 0 and all(isinstance(r, dict) for r in page.results)
    except ValueError, KeyError, TypeError, RecursionError:
        sound = False
    if not sound:
        raise Outage("the reply is not a page of results")
    # A short page would pass for the end of the data.
    expected = min(page.size, page.total - (number - 1) * page.size)
    if len(page.results) < expected:
        raise Outage(f"the reply holds {len(page.results)} results where its total promises {expected}")
    return page
