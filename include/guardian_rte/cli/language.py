"""Commands that read conversations and questions."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from guardian_rte.cli.options import AsJson, store


def rewrite(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Lines of id<TAB>utterance[<TAB>label].")],
    strategy: Annotated[
        str, typer.Option(help="antecedent, standard, enriched, last-se, first-and-last-se or first-or-last-se.")
    ] = "antecedent",
    classifier: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="From `train utterances`. It labels the lines that have no label."),
    ] = None,
) -> None:
    """Rewrite each utterance of a conversation so that it stands alone."""
    from guardian_rte.stages import rewriting

    for name, utterance in rewriting.rewrite(file, strategy, classifier):
        print(name, utterance, sep="\t")


def ask(
    question: Annotated[str, typer.Argument(help="About articles, sections, authors, dates, names or pairs.")],
    export: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the matching pairs here, in the format of its suffix.")
    ] = None,
    ranker: Annotated[
        Path | None, typer.Option(metavar="DIR", help="From `train questions`. Default: built in.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Answer a question about the corpus."""
    from guardian_rte.questions import answering

    with store() as (database, settings):
        found = answering.ask(database, settings, question, ranker)
        if as_json:
            print(json.dumps(found.described(), indent=2, default=str))
        elif found.query:
            print(f"Reading: {found.reading}")
            print("\n".join("\t".join(map(str, row)) for row in found.rows) or "None found.")
        for note in found.notes:
            print(note, file=sys.stderr)
        if export and found.query:
            written = answering.export(database, found.query, export)
            print(f"Wrote {sum(written.files.values()):,} pairs to {export}.", file=sys.stderr)
    raise typer.Exit(0 if found.query else 1)


def index() -> None:
    """Index new articles for `ask`, which otherwise does so when it is next run."""
    from guardian_rte.questions import indexing

    with store() as (database, _):
        print(f"Days indexed: {indexing.update(database):,}")
