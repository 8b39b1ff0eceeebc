"""The entry point. Commands import their stage when they run, which keeps `--help` quick."""

import io
import logging
import signal
import sys
from collections.abc import Callable

import typer

from guardian_rte.cli import datasets, language, local, models, pipeline, quality, upkeep
from guardian_rte.errors import Failure

app = typer.Typer(
    help="Build a textual-entailment dataset from the Guardian API. Settings are environment variables.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # They can show local variables, and so secrets.
)

_COMMANDS: dict[str, Callable[..., None]] = {
    "demo": local.demo,
    "up": local.up,
    "run": pipeline.run,
    "ingest": pipeline.ingest,
    "import": pipeline.import_,
    "extract": pipeline.extract,
    "curate": pipeline.curate,
    "publish": pipeline.publish,
    "status": upkeep.status,
    "explain": upkeep.explain,
    "verify": datasets.verify,
    "diff": datasets.diff,
    "convert": datasets.convert,
    "audit": quality.audit,
    "review": quality.review,
    "train": models.train,
    "evaluate": models.evaluate,
    "predict": models.predict,
    "score": models.score,
    "rewrite": language.rewrite,
    "ask": language.ask,
    "index": language.index,
    "doctor": upkeep.doctor,
    "purge": upkeep.purge,
    "pin": upkeep.pin,
    "backup": upkeep.backup,
    "restore": upkeep.restore,
    "stand-in": local.stand_in,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False)(
    local.airflow
)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal can show every article.
    logging.basicConfig(format="%(message)s")
    logging.getLogger("guardian_rte").setLevel(logging.INFO)
    # Unwinding stops the servers that this process started.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) is not signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    try:
        app(prog_name="guardian-rte")
    except (Failure, OSError) as failure:
        print(*getattr(failure, "__notes__", ()), f"Error: {failure}", sep="\n", file=sys.stderr)
        sys.exit(failure.exit_status if isinstance(failure, Failure) else 1)
