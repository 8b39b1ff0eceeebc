import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]

# In a process of its own, since importing Airflow sets up a home and takes over logging.
CHECKS = """
import sys
from airflow import plugins_manager
from airflow.dag_processing.dagbag import DagBag

bag = DagBag()
assert not (errors := bag.import_errors or plugins_manager.get_import_errors()), errors
assert sorted(bag.dags) == ["guardian_build", "guardian_ingest", "guardian_score"]
for dag in bag.dags.values():
    assert "runbook" in dag.doc_md and dag.description and not dag.catchup
    assert all(task.retries >= 1 and task.retry_policy and "runbook" in task.doc_md for task in dag.tasks)
    assert dag.deadline and dag.on_failure_callback
assert not {"spacy", "torch"} & set(sys.modules)
"""


def test_the_dags_load_from_the_checkout_with_docs_and_retries_and_no_model(tmp_path):
    folders = {
        "AIRFLOW_HOME": str(tmp_path),
        "AIRFLOW__CORE__DAGS_FOLDER": str(PROJECT / "dags"),
        "AIRFLOW__CORE__PLUGINS_FOLDER": str(PROJECT / "plugins"),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
    }
    done = subprocess.run(
        [sys.executable, "-c", CHECKS], env=os.environ | folders, cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
