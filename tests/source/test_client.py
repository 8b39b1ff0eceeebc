import json
import time
from contextlib import nullcontext

import pytest
import requests

from guardian_rte.article import OVERSIZED
from guardian_rte.days import now
from guardian_rte.errors import Failure, Outage, OutOfQuota
from guardian_rte.settings import load_settings
from guardian_rte.source import client as module
from guardian_rte.source.client import ATTEMPTS, Client, id_batches
from guardian_rte.source.page import BadQuery
from guardian_rte.source.standin import Reply
from tests.fiction import name, result, week


@pytest.fixture
def client(environment, api):
    api.add(*week())
    with requests.Session() as session:
        yield Client(load_settings(), session, lambda: nullcontext(now()))


def page(**changes):
    return json.dumps({"response": {"status": "ok", "total": 1, "pageSize": 200, "results": []} | changes}).encode()


@pytest.mark.parametrize(
    "reply",
    [
        Reply(408, b""),
        Reply(429, b"{}"),
        Reply(502, b"<html>Bad gateway</html>"),
        Reply(200, b"<html>Sign in to this network</html>"),
        Reply(200, page()[:30], {"Content-Length": "500"}),
        Reply(200, page()),
        Reply(200, page(results=["text"])),
    ],
)
def test_passing_faults_are_retried(client, api, reply):
    api.interfere = lambda _: reply if len(api.calls) < 2 else None
    assert client.search({}).total == 18
    assert len(api.calls) == 3


@pytest.mark.parametrize(
    ("reply", "kind", "words", "calls"),
    [
        (Reply(400, b'{"response": {"message": "paging this far"}}'), BadQuery, "paging this far", 1),
        (Reply(401, b'{"message": "No API key"}'), Failure, "refused the key.*GUARDIAN_API_KEY", 1),
        (Reply(404, b"gone"), BadQuery, "404.*GUARDIAN_API_URL", 1),
        (Reply(301, b"", {"Location": "/elsewhere"}), Failure, "301.*GUARDIAN_API_URL", 1),
        (Reply(500, b""), Outage, "status 500", ATTEMPTS),
        (Reply(429, b""), OutOfQuota, "keeps answering 429", ATTEMPTS),
        (Reply(429, b"", {"X-RateLimit-Remaining-Day": "0"}), OutOfQuota, "00:00 UTC", 1),
        (Reply(429, b"", {"RateLimit-Reset": "4000"}), OutOfQuota, "quota is spent", 1),
    ],
)
def test_lasting_faults_name_their_cause(client, api, reply, kind, words, calls):
    api.interfere = lambda _: reply
    with pytest.raises(kind, match=words) as raised:
        client.search({})
    assert raised.type is kind
    assert len(api.calls) == calls


def test_retry_after_is_obeyed(client, api, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    api.interfere = lambda _: None if api.calls else Reply(429, b"", {"Retry-After": "17"})
    client.search({})
    assert waits == [17]


def test_one_huge_article_does_not_cost_the_rest_of_its_page(client, api, monkeypatch):
    monkeypatch.setattr(module, "MAX_REPLY_BYTES", 50_000)
    api.add(result(5, body="x" * 60_000))
    results = {r["id"]: r for r in client.search({}).results}
    assert OVERSIZED in results.pop(name(5))
    assert len(results) == 17
    assert all(r["fields"]["body"] for r in results.values())


def test_lookups_adapt_to_an_undocumented_limit_on_ids(client, api):
    api.interfere = lambda params: Reply(400, b"") if params["ids"].count(",") > 3 else None
    assert {r["id"] for r in client.look_up(list(api.results)).results} == set(api.results)


def test_batches_of_long_ids_fit_in_a_url():
    ids = [f"{n}/{'x' * 300}" for n in range(100)]
    batches = list(id_batches(ids))
    assert [name for batch in batches for name in batch] == ids
    assert max(len(",".join(batch)) for batch in batches) < 6000
