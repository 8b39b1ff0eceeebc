"""`import` and `ingest` against dlt's merge into the same Postgres. As a program, it is dlt's side."""

import itertools
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import orjson
import requests

from benchmarks import harness

ARTICLES = 20_000


def from_a_file(path: str) -> Iterator[list[dict]]:
    with Path(path).open("rb") as lines:
        yield from iter(lambda: list(map(orjson.loads, itertools.islice(lines, 200))), [])


def from_the_api(url: str) -> Iterator[list[dict]]:
    asked = {"api-key": "key", "order-by": "oldest", "page-size": 200, "show-fields": "all", "show-tags": "all"}
    with requests.Session() as session:
        for page in itertools.count(1):
            reply = session.get(f"{url}/search", params=asked | {"page": page}).json()["response"]
            yield reply["results"]
            if page * 200 >= reply["total"]:
                return


def merge(source: str, database: str, file_format: str) -> None:
    import dlt

    pages = (from_the_api if source.startswith("http") else from_a_file)(source)
    name = f"peer_{os.getpid()}"
    resource = dlt.resource(pages, name="articles", primary_key="id", write_disposition="merge", max_table_nesting=0)
    folder = os.environ["GUARDIAN_RTE_HOME"]
    pipeline = dlt.pipeline(name, folder, destination=dlt.destinations.postgres(database), dataset_name=name)
    pipeline.run(resource, loader_file_format=file_format)


def rows() -> Iterator[harness.Row]:
    from benchmarks import inflate
    from guardian_rte.store.embedded import EmbeddedServer

    articles = list(inflate.articles(ARTICLES))
    for job in ("import", "ingest"):
        with (
            harness.scratch_home(RUNTIME__DLTHUB_TELEMETRY="false") as home,
            (server := EmbeddedServer(home)).running(),
            harness.serving(articles),
        ):
            harness.command("status")  # Both then start from a database that is ready.
            source = inflate.dump(articles, home / "dump.jsonl") if job == "import" else os.environ["GUARDIAN_API_URL"]
            ours = harness.command(
                *(["import", source] if job == "import" else ["ingest", "--from", inflate.START.date()])
            )
            url = server.url().replace("@/", ":none@localhost/")  # dlt insists on a password and a host.
            usual, best = (
                harness.command(source, url, form, module=__spec__.name).cpu for form in ("insert_values", "csv")
            )
        measured = f"{usual / ours.cpu:.1f}× ({ARTICLES / ours.cpu:,.0f} articles a CPU second)"
        measured += f"; {best / ours.cpu:.1f}× its CSV loader"
        yield f"`{job}` against dlt's merge", "≥ 3×", measured


if __name__ == "__main__":
    merge(*sys.argv[1:])
