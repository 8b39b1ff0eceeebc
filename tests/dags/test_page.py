"""The monitoring page in Chromium, and the alerts, under a real scheduler."""

import http.client
import json
import re
import zipfile
from pathlib import Path

import requests
from playwright.sync_api import expect

from guardian_rte.snapshot.verify import faults
from guardian_rte.source.standin import Reply
from tests.conftest import cli, stored_ids
from tests.dags.browser import guardian_page
from tests.dags.scheduler import airflow_up, snapshot, until
from tests.fiction import DAY, START, name, result, week

PROJECT = Path(__file__).parents[2]
ATTACK = "<script>alert(1)</script>"


def test_an_engineers_morning(settings, store, api, environment, load, tmp_path):
    alerts = tmp_path / "alerts"
    alerts.touch()
    environment.setenv("PYTHONPATH", str(PROJECT))
    environment.setenv("GUARDIAN_RTE_NOTIFIER", "tests.dags.notifier.ToFile")
    options = {"path": str(alerts), "text": "{{ alert }} {{ alert_url }}"}
    environment.setenv("GUARDIAN_RTE_NOTIFIER_OPTIONS", json.dumps(options))
    environment.setenv("GUARDIAN_RTE_DEADLINE_HOURS", "0.0003")
    (tmp_path / "ours.csv").write_text(
        "premise,hypothesis,label\nA ferry sails,A ferry sails,TRUE\nRain,No boats,FALSE"
    )
    environment.setenv("GUARDIAN_RTE_EVALUATION_FILES", str(tmp_path / "ours.csv"))
    headline = f"Ferry firm in Japan orders {ATTACK.replace('<', '&lt;')} boats"
    api.add(*week(), result(51, headline=headline), result(60, START - DAY), imported := result(61, START - 2 * DAY))
    load([imported])
    with airflow_up() as airflow:
        airflow.settle()
        version = snapshot(settings).parent
        scoring = airflow.start("guardian_score")
        refuses_strangers(airflow, version.name)
        keeps_downloads_inside(airflow, version)
        with guardian_page(airflow) as (window, page):
            dialogs = []
            window.on("dialog", lambda dialog: dialogs.append(dialog.dismiss()))
            expect(page.get_by_role("status")).to_have_text("Last night was good")
            follows_the_theme(window, page)

            with window.expect_download() as download:
                page.get_by_role("link", name="Download").click()
            zipfile.ZipFile(download.value.path()).extractall(tmp_path / "download")
            assert faults(tmp_path / "download" / version.name) == []
            page.get_by_role("link", name="Report").click()
            expect(page.get_by_role("heading", name="The classic edition")).to_be_visible()
            window.get_by_role("link", name="Guardian RTE").click()
            window.reload()

            page.get_by_label("Words in a pair").fill("japan alert")
            page.get_by_role("button", name="Search").click()
            expect(page.locator("td.words").last).to_have_text(f"Ferry firm in Japan orders {ATTACK} boats")
            page.get_by_role("link", name="2025-03-03").click()
            expect(page.get_by_role("row").filter(has_text=ATTACK)).to_contain_text("kept")
            assert dialogs == []
            expect(window).to_have_url(re.compile("/article"))

            page.get_by_role("link", name="Guardian RTE").click()
            page.locator("a.missing[title^='2025-03-02']").click()
            expect(page.get_by_label("From")).to_have_value("2025-03-02")
            page.get_by_role("button", name="Start the run").click()
            expect(page.get_by_role("status")).to_contain_text("success")
            assert name(60) in stored_ids(store)
            airflow.settle()
            assert "classic, overlap:" in airflow.finish(scoring)["note"]
            page.get_by_role("link", name="Back to the overview").click()
            expect(page.locator("a.complete[title^='2025-03-02']")).to_be_visible()
            expect(page.get_by_role("img", name="Accuracy on ours.csv").locator("circle").first).to_be_attached()
            expect(page.get_by_text("2 added, 0 removed")).to_be_visible()

            assert "Stale" not in cli("status", "--check").stdout
            store.rows("UPDATE watermark SET instant = instant - interval '4 days'")
            assert "The watermark is 4 days old" in cli("status", "--check", status=1).stderr
            page.get_by_role("link", name="Guardian RTE").click()
            expect(page.get_by_role("status")).to_contain_text("The watermark is 4 days old")
            page.get_by_role("link", name="ago").first.click()
            expect(window).to_have_url(re.compile("/dags/guardian_ingest/runs/scheduled"))
            expect(window.get_by_text("fetch_news").first).to_be_visible()

        assert re.search(r"guardian_ingest, run scheduled\S+ has not finished after .* http://127", alerts.read_text())
        assert "failed" not in alerts.read_text()
        api.interfere = lambda _: Reply(403, b"{}")
        run = airflow.start(**{"from": "2025-03-03"})
        until(lambda: f"run {run['dag_run_id']}, failed in fetch_days" in alerts.read_text(), seconds=120)
        assert alerts.read_text().count(f"run {run['dag_run_id']}") == 1


def refuses_strangers(airflow, version):
    source = (PROJECT / "plugins/guardian_rte_airflow/page/app.py").read_text()
    routes = re.findall(r'@app\.\w+\("(/.*)"', source)
    assert len(routes) >= 9
    for route in routes:
        url = f"{airflow.url}/guardian-rte{route.format(version=version, name='classic.xml')}"
        assert requests.get(url).status_code == 401, route
        assert requests.get(url, cookies={"_token": "forged"}).status_code in (401, 403), route
    assert {requests.get(f"{airflow.url}/guardian-rte/{path}").status_code for path in ("docs", "openapi.json")} == {
        404
    }


def keeps_downloads_inside(airflow, version):
    def status(path):
        # Sent as it is written, where requests would tidy the dots away.
        connection = http.client.HTTPConnection(airflow.url.removeprefix("http://"))
        connection.request("GET", f"/guardian-rte/snapshots/{path}", headers=airflow.session.headers)
        return connection.getresponse().status

    (version / "link").symlink_to(version.parents[1] / "airflow/airflow.cfg")
    assert status(f"{version.name}/classic.xml") == 200
    escapes = (
        "../airflow",
        "%2e%2e/up.lock",
        "..",
        "...zip",
        "./LATEST",
        "{0}/..%2fLATEST",
        "{0}/../LATEST",
        "{0}/link",
    )
    assert {path: status(path.format(version.name)) for path in escapes} == dict.fromkeys(escapes, 404)
    (version / "link").unlink()


def follows_the_theme(window, page):
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    window.evaluate(
        "localStorage.theme = 'dark'; dispatchEvent(new StorageEvent('storage', {key: 'theme', newValue: 'dark'}))"
    )
    expect(page.locator("body")).to_have_css("background-color", "rgb(12, 19, 34)")
