"""Commands that measure a dataset file."""

import json
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from guardian_rte.cli.options import AsJson
from guardian_rte.errors import BadRequest, Failure
from guardian_rte.formats.records import BadFile, Example, Label

File = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An RTE XML file, ours or not.")]
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False, "s": None, "skip": None}


def audit(
    file: File,
    model: Annotated[
        str | None, typer.Option(help="Also measure this entailment model's agreement: a hub name or a folder.")
    ] = None,
    sample: Annotated[int, typer.Option(min=1, help="The most pairs to measure.")] = 20_000,
    model_sample: Annotated[int, typer.Option(min=1, help="The most pairs of each label to show the model.")] = 200,
    as_json: AsJson = False,
) -> None:
    """Measure balance, lengths, duplicates and the shortcuts to the label."""
    from guardian_rte.quality import audit as measures
    from guardian_rte.snapshot import files

    found, chosen = measures.audit(_labelled(file), files.articles_of(file), sample)
    if not found["pairs"]:
        raise Failure(f"{file} has no <pair> elements. Give an RTE XML file.")
    if model:
        from guardian_rte.models import entailment, hub
        from guardian_rte.settings import load_settings
        from guardian_rte.stages.parallel import usable_cores

        judge, cores = entailment.load(model), usable_cores(load_settings())
        found["model"] = hub.identity(model)
        found["agreement"] = measures.agreement(chosen, lambda p: judge.scores(p, cores), model_sample)
    print(json.dumps(found, indent=2) if as_json else "\n".join(f"{k:<32} {v}" for k, v in measures.describe(found)))


def review(
    file: File,
    size: Annotated[int, typer.Option(min=1, help="How many pairs to sample.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same sample.")] = 0,
    answers: Annotated[Path, typer.Option(dir_okay=False, help="Where answers are saved.")] = Path("review.jsonl"),
    report: Annotated[bool, typer.Option("--report", help="Ask nothing, and report on the answers so far.")] = False,
    export: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the answered pairs, with your labels, as RTE XML.")
    ] = None,
) -> None:
    """Label a sample blind, and see how often the file agrees with you."""
    from guardian_rte.formats import rte_xml
    from guardian_rte.quality import review as blind
    from guardian_rte.quality.intervals import percent

    if export and export.resolve() in (file.resolve(), answers.resolve()):
        raise BadRequest(f"--export would overwrite {export}. Name another file.")
    sample, saved = blind.draw(_labelled(file), size, seed), blind.Answers(answers)
    if not sample.pairs:
        raise Failure(f"{file} has no <pair> elements. Give an RTE XML file.")
    for number, pair in enumerate([] if report else sample.pairs, 1):
        if saved.lacks(pair):
            print(
                f"\n{number} of {len(sample.pairs)}",
                _side("Text", pair.text),
                _side("Hypothesis", pair.hypothesis),
                sep="\n",
            )
            if (reply := _ask()) not in _ANSWERS:
                break
            saved.save(pair, _ANSWERS[reply])
    left = sum(map(saved.lacks, sample.pairs))
    print(f"\nLabels that you agree with ({left} of {len(sample.pairs)} still to do, answers in {answers}):")
    print("\n".join(f"  {name:<28} {percent(figure)}" for name, figure in blind.accuracy(sample, saved).items()))
    if export:
        rte_xml.write(export, test_set := saved.as_test_set(sample.pairs))
        print(f"Wrote {len(test_set)} pairs with your labels to {export}")


def _labelled(file: Path) -> Iterator[Example]:
    from guardian_rte.formats import rte_xml

    for pair in rte_xml.read(file):
        if pair.label is Label.UNLABELLED:
            raise BadFile(file, None, f"pair {pair.id} needs a label such as TRUE or FALSE")
        yield pair


def _side(name: str, text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return textwrap.fill(printable, 100, initial_indent=f"{name + ':':<12}", subsequent_indent=" " * 12)


def _ask() -> str:
    while True:
        print("Given the text, is the hypothesis true? [y]es, [n]o or not said, [s]kip, [q]uit: ", end="", flush=True)
        try:
            line = sys.stdin.buffer.readline().decode(errors="replace")
        except KeyboardInterrupt:
            return "q"
        if (reply := line.strip().lower() if line else "q") in (*_ANSWERS, "q", "quit"):
            return reply
