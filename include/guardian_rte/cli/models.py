"""Commands that train entailment models and use them."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from guardian_rte.classifiers.options import ENCODER, MODELS, Options
from guardian_rte.cli.options import AsJson, Edition, store
from guardian_rte.errors import BadRequest

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `train` wrote.")]
Collapse = Annotated[bool, typer.Option("--collapse", help="Count neutral and contradiction as not_entailment.")]
_SHOWN = 8


def train(
    model: Annotated[
        str, typer.Argument(help=f"{', '.join(MODELS)}; or utterances, for `rewrite`; or questions, for `ask`.")
    ],
    sources: Annotated[
        list[str], typer.Option("--train", metavar="FILE", help="A file of pairs, or a snapshot. May be repeated.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or an earlier model's.")],
    validation: Annotated[
        str | None, typer.Option(metavar="FILE", help="Decides when to stop. Default: a snapshot's own, or a tenth.")
    ] = None,
    edition: Edition = None,
    collapse: Collapse = False,
    max_pairs: Annotated[int | None, typer.Option(min=1, help="Train on a sample of this size.")] = None,
    seed: int = 0,
    epochs: Annotated[int | None, typer.Option(help="The most epochs.")] = None,
    batch_size: int | None = None,
    rate: Annotated[float | None, typer.Option(help="The learning rate.")] = None,
    vectors: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="A GloVe text file. Default: en_core_web_md.")
    ] = None,
    encoder: Annotated[str | None, typer.Option(help=f"A hub name or a folder. Default: {ENCODER}.")] = None,
    association: Annotated[bool, typer.Option(help="The first half of paraphrase.")] = True,
    vector_space: Annotated[bool, typer.Option(help="The second half of paraphrase.")] = True,
    l1: Annotated[float | None, typer.Option(help="The L1 penalty of paraphrase.")] = None,
) -> None:
    """Train an entailment model."""
    from guardian_rte.stages import training

    glove = str(vectors) if vectors else None
    options = Options(seed, epochs, batch_size, rate, glove, encoder, association, vector_space, l1)
    if model in ("utterances", "questions"):
        if (options, validation, edition, collapse, max_pairs) != (Options(seed), None, None, False, None):
            raise BadRequest(f"Training on {model} takes only --train, --out and --seed.")
        print(f"Trained on {_train_in_context(model, sources, out, seed):,} {model}, and saved it in {out}.")
        return
    done = training.train(
        model, sources, out, options, validation=validation, edition=edition, collapse=collapse, max_pairs=max_pairs
    ).training
    print(
        f"Trained {model} on {done['pairs']:,} pairs, and saved it in {out}. "
        f"It is right on {done['validation_accuracy']:.1%} of {done['validation_pairs']:,} validation pairs."
    )


def evaluate(
    folder: Folder,
    source: Annotated[str, typer.Argument(metavar="FILE", help="A file of pairs, or a snapshot.")],
    edition: Edition = None,
    split: Annotated[str | None, typer.Option(help="A snapshot's split. Default: test.")] = None,
    collapse: Collapse = False,
    as_json: AsJson = False,
) -> None:
    """Measure a model's accuracy."""
    from guardian_rte.stages import rewriting, training

    if of_utterances := rewriting.is_labeller(folder):
        found = rewriting.evaluate_labeller(folder, source)
    else:
        found = training.evaluate(folder, source, edition=edition, split=split, collapse=collapse)
    if as_json:
        print(json.dumps(asdict(found), indent=2))
        return
    things = "utterances" if of_utterances else "pairs"
    print(f"Accuracy {found.accuracy:.1%} ({found.low:.1%} to {found.high:.1%}) on {found.pairs:,} {things}.")
    print(f"Always guessing the commonest label gives {found.majority:.1%}.")
    if found.unlabelled:
        print(f"Left out {found.unlabelled:,} pairs that have no label.")
    print(f"\n{'True / predicted':<18}", *(f"{label:>15}" for label in found.confusion), f"{'F1':>6}")
    for label, row in found.confusion.items():
        print(f"{label:<18}", *(f"{count:>15,}" for count in row.values()), f"{found.f1[label]:>6.3f}")


def predict(folder: Folder, text: str, hypothesis: str, as_json: AsJson = False) -> None:
    """Say whether a text entails a hypothesis."""
    from guardian_rte.article import storable
    from guardian_rte.stages import training

    found = training.load_model(folder).predict(storable(text), storable(hypothesis))
    if as_json:
        print(json.dumps(asdict(found), indent=2))
        return
    print(f"{found.label} ({found.probabilities[found.label]:.1%})")
    for each in (each for each in found.evidence[:_SHOWN] if abs(each.weight) >= 0.005):
        spans = " → ".join(dict.fromkeys(filter(None, (each.text, each.hypothesis))))
        print(f"  {each.weight:+.2f}  {each.kind}{': ' if spans else ''}{spans}")


def score() -> None:
    """Train the quick models on the latest snapshot, and store their scores on your own files."""
    from guardian_rte.stages import scoring

    with store() as (database, settings):
        print(scoring.score(database, settings))


def _train_in_context(model: str, sources: list[str], out: Path, seed: int) -> int:
    if model == "utterances":
        from guardian_rte.stages.rewriting import train_labeller

        return train_labeller(sources, out)
    from guardian_rte.questions.learning import train_ranker

    with store() as (database, settings):
        return train_ranker(database, settings, [Path(source) for source in sources], out, seed)
