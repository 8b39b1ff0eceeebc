"""The page's routes. They only read: a rerun goes through Airflow's own API, with the user's own rights."""

from datetime import date, datetime
from importlib.resources import files as package_files
from typing import Annotated, Any

import jinja2
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity
from airflow.api_fastapi.core_api.security import requires_access_dag
from fastapi import Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from guardian_rte.airflow_names import BUILD_DAG, DATABASE_CONNECTION, INGEST_DAG
from guardian_rte.article import storable
from guardian_rte.days import ARCHIVE_YEARS, age, now
from guardian_rte.errors import Failure, Outage
from guardian_rte.settings import Edition, Settings, load_settings
from guardian_rte.snapshot.location import open_shelf
from guardian_rte.snapshot.rendering import TEMPLATES
from guardian_rte.stages.calendar import calendar
from guardian_rte.stages.status import status
from guardian_rte.store import scores, search
from guardian_rte.store.schema import open_store
from guardian_rte_airflow.hooks.store import StoreHook
from guardian_rte_airflow.page import explaining, runs, snapshots

_RESULTS = 50
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; "
    "base-uri 'self'; form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_TEMPLATES = TEMPLATES.overlay(
    loader=jinja2.ChoiceLoader([jinja2.PackageLoader(__package__ or ""), TEMPLATES.loader or jinja2.BaseLoader()])
)

# Airflow leaves a plugin's routes open to anyone, and this does not cover a static mount or FastAPI's own docs.
app = FastAPI(
    openapi_url=None,
    dependencies=[Depends(requires_access_dag("GET", DagAccessEntity.RUN, dag)) for dag in (INGEST_DAG, BUILD_DAG)],
)


@app.exception_handler(Failure)
def _failure(request: Request, failure: Failure) -> Response:
    return _page(request, "failure.html", 503 if isinstance(failure, Outage) else 400, message=str(failure))


@app.get("/")
def overview(
    request: Request,
    year: Annotated[int | None, Query(ge=ARCHIVE_YEARS[0], le=ARCHIVE_YEARS[-1])] = None,
    edition: Edition | None = None,
) -> Response:
    settings = _settings()
    with open_store(settings) as database:
        state, (years, days) = status(database, settings), calendar(database, settings, year)
        stored_scores = scores.stored(database)
    night, build = runs.find(INGEST_DAG), runs.find(BUILD_DAG)
    versions = snapshots.manifests(open_shelf(settings))
    sound, edition = [manifest for manifest in versions.values() if manifest], edition or max(settings.editions)
    return _page(
        request,
        "overview.html",
        state=state,
        watermark=state["watermark"] and datetime.fromisoformat(state["watermark"]),
        troubles=[*state["stale"], *runs.troubles(night, build, settings)],
        night=night,
        build=build,
        years=years,
        days=days,
        editions=settings.editions,
        edition=edition,
        funnel=sound and sound[-1]["funnel"].get(edition),
        trends=snapshots.trends(sound, edition),
        versions=versions,
        accuracies=snapshots.accuracies(stored_scores, edition),
    )


@app.get("/rerun")
def rerun(request: Request, first: Annotated[date, Query(alias="from")], to: date | None = None) -> Response:
    return _page(request, "rerun.html", first=first, last=to or first, today=now().date(), dag=INGEST_DAG)


@app.get("/run")
def run(request: Request, id: Annotated[str, Query(min_length=1)]) -> Response:
    if not (found := runs.find(INGEST_DAG, storable(id))):
        raise HTTPException(404, "There is no such run.")
    return _page(request, "run.html", run=found)


@app.get("/search")
def search_pairs(
    request: Request,
    q: Annotated[str, Query(max_length=500)] = "",
    edition: Edition | None = None,
    label: str = "",
    page: Annotated[int, Query(ge=1, le=200)] = 1,
) -> Response:
    settings = _settings()
    edition, wanted = edition or max(settings.editions), {"TRUE": True, "FALSE": False}.get(label)
    with open_store(settings) as database:
        found = search.pairs(database, edition, storable(q).strip(), wanted, _RESULTS + 1, (page - 1) * _RESULTS)
    asked = {"q": q, "edition": edition, "label": label}
    more = len(found) > _RESULTS and asked | {"page": page + 1}
    return _page(request, "search.html", **asked, editions=settings.editions, found=found[:_RESULTS], more=more)


@app.get("/article")
def article(request: Request, id: Annotated[str, Query(max_length=2_000)]) -> Response:
    return _page(request, "article.html", found=explaining.explain(_settings(), storable(id)))


@app.get("/snapshots/{version}.zip")
def archive(version: str) -> Response:
    return _download(snapshots.zipped(version, _contents(version)), f"{version}.zip")


@app.get("/snapshots/{version}")
def snapshot(request: Request, version: str) -> Response:
    sizes = {name: path.stat().st_size for name, path in _contents(version).items()}
    return _page(request, "snapshot.html", version=version, sizes=sizes)


@app.get("/snapshots/{version}/{name}")
def file(version: str, name: str) -> Response:
    if not (path := _contents(version).get(name)):
        raise HTTPException(404, "That snapshot has no such file.")
    if name != "report.html":
        return _download(snapshots.chunks(path), name)
    # Whoever can write to the snapshots must not thereby run scripts as the user.
    policy = "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'"
    return HTMLResponse(path.read_bytes(), headers=_HEADERS | {"Content-Security-Policy": policy})


@app.get("/page.js")
def script() -> Response:
    source = package_files(__package__ or "").joinpath("templates/page.js").read_bytes()
    return Response(source, media_type="text/javascript", headers=_HEADERS)


def _settings() -> Settings:
    return StoreHook(DATABASE_CONNECTION).apply(load_settings())


def _contents(version: str) -> dict[str, Any]:
    if not (found := snapshots.contents(open_shelf(load_settings()), version)):
        raise HTTPException(404, "There is no such snapshot.")
    return found


def _download(chunks: Any, name: str) -> Response:
    headers = _HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chunks, media_type="application/octet-stream", headers=headers)


def _page(request: Request, template: str, code: int = 200, /, **values: Any) -> Response:
    html = _TEMPLATES.get_template(template).render(root=request.scope["root_path"], age=age, **values)
    return HTMLResponse(html, code, _HEADERS)
