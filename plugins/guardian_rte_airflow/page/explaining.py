"""`guardian-rte explain`, in a process of its own, so that no model is ever loaded into Airflow's API server."""

import json
import os
import subprocess
import sys
import threading
from typing import Any

from guardian_rte.errors import Failure
from guardian_rte.settings import Settings

_AT_ONCE = threading.Semaphore(2)
_SECONDS = 120


def explain(settings: Settings, article: str) -> Any:
    assert settings.database_url
    if not _AT_ONCE.acquire(timeout=20):
        raise Failure("Other articles are being explained. Try again in a moment.")
    try:
        done = subprocess.run(
            [sys.executable, "-m", "guardian_rte", "explain", "--json", "--", article],
            env=os.environ | {"GUARDIAN_RTE_DATABASE_URL": settings.database_url.get_secret_value()},
            capture_output=True,
            text=True,
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"This took over {_SECONDS} seconds. Try again once the article's day has been built.") from None
    finally:
        _AT_ONCE.release()
    if done.returncode:
        raise Failure(done.stderr.strip().rpartition("\n")[2].removeprefix("Error: "))
    return json.loads(done.stdout)
