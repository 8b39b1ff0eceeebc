"""Commands that run servers on this machine."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from guardian_rte.errors import Failure


def demo() -> None:
    """Run the real DAGs on a fictional sample, in a home of its own."""
    from guardian_rte.formats import rte_xml
    from guardian_rte.local.demo import run_demo
    from guardian_rte.pairs.pair import label_name
    from guardian_rte.snapshot import files, funnel

    snapshot = run_demo()
    for edition, steps in files.read_manifest(snapshot)["funnel"].items():
        print(f"\nThe {edition} edition's funnel\n", *funnel.describe(steps), sep="\n")
        print(f"\nSome {edition} pairs. The articles are fictional.")
        for label in (True, False):
            for pair in islice((p for p in rte_xml.read(snapshot / f"{edition}.xml") if p.entails is label), 2):
                made = f"  [{pair.kind}{', edited' if pair.edited else ''}]" if pair.kind else ""
                print(f"\n  {label_name(label):<5} t: {pair.text}\n        h: {pair.hypothesis}{made}")
    print(f"\nSnapshot: {snapshot}")


def up(
    port: Annotated[int, typer.Option(min=1, max=65535, envvar="AIRFLOW__API__PORT", help="The UI's port.")] = 8080,
) -> None:
    """Run Airflow with its UI, and Postgres, until Ctrl-C."""
    from guardian_rte.local.airflow_home import USER
    from guardian_rte.local.services import running_airflow
    from guardian_rte.settings import load_settings

    print("Starting Airflow. This takes about half a minute.", file=sys.stderr)
    with suppress(KeyboardInterrupt), running_airflow(load_settings(), port) as services:
        print(f"Airflow:  {services.url}\nUser:     {USER}\nPassword: {services.home.password}", flush=True)
        print(f"AIRFLOW_HOME is {services.home.folder}. Press Ctrl-C to stop.", file=sys.stderr)
        while True:
            time.sleep(1)
            services.check()


def airflow(context: typer.Context) -> None:
    """Run an Airflow command against the Airflow that `up` runs."""
    from guardian_rte.local.airflow_home import airflow_home, is_set_up
    from guardian_rte.settings import load_settings

    settings = load_settings()
    if not is_set_up(settings):
        raise Failure(f"There is no Airflow in {settings.home} yet. Run `guardian-rte up` first.")
    with airflow_home(settings) as home:
        raise typer.Exit(subprocess.run(home.command(*context.args), env=home.environment).returncode)


def stand_in(
    paths: Annotated[list[Path], typer.Argument(help="Saved API results, in any form that `import` reads.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free port.")] = 0,
) -> None:
    """Serve saved results as a stand-in for the API, until Ctrl-C."""
    from guardian_rte.source.dumps import Found, read_dumps
    from guardian_rte.source.standin import StandIn

    api = StandIn(item.result for item in read_dumps(paths) if isinstance(item, Found))
    with suppress(KeyboardInterrupt), api.serving(port) as url:
        print(f"Serving {len(api.results):,} results. Set GUARDIAN_API_URL to:", file=sys.stderr)
        print(url, flush=True)
        threading.Event().wait()
