"""Rewriting a file of conversations, and the classifier that labels them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from guardian_rte.errors import BadRequest
from guardian_rte.formats import model_folder
from guardian_rte.formats.records import BadFile
from guardian_rte.quality.evaluation import Evaluation, evaluation
from guardian_rte.rewriting import labelling, strategies, turns
from guardian_rte.rewriting.labelling import Labeller
from guardian_rte.rewriting.turns import Kind, Turn
from guardian_rte.text.model import whole_pipeline

if TYPE_CHECKING:
    from spacy.tokens import Doc


def rewrite(
    file: str | Path, strategy: str = strategies.DEFAULT, classifier: str | Path | None = None
) -> list[tuple[str, str]]:
    """Each id with its utterance, in the file's order. `classifier` labels the lines that have no label."""
    if strategy not in strategies.STRATEGIES:
        raise BadRequest(f"There is no strategy {strategy!r}. Use {', '.join(strategies.STRATEGIES)}.")
    labeller, read = Labeller.load(Path(classifier)) if classifier else None, turns.read(Path(file))
    found: dict[str, str] = {}
    if not labeller:
        _require_labels(
            Path(file), read, f"Label it SE, FT or PT, or name a --classifier from `train {labelling.NAME}`"
        )
    for conversation, docs in _parsed(read):
        given = [turn.kind for turn in conversation]
        kinds = labeller.label(docs, given) if labeller else [kind or Kind.SE for kind in given]
        found |= dict(zip((turn.id for turn in conversation), strategies.rewrite(docs, kinds, strategy), strict=True))
    return [(turn.id, found[turn.id]) for turn in read]


def train_labeller(files: Sequence[str | Path], out: str | Path) -> int:
    """Gives how many utterances it learned from."""
    out, conversations = Path(out), []
    model_folder.check_free(out)
    for file in map(Path, files):
        _require_labels(file, read := turns.read(file), "Training needs SE, FT or PT on each line")
        conversations += [(docs, [turn.kind or Kind.SE for turn in each]) for each, docs in _parsed(read)]
    Labeller.train(conversations).save(out)
    return sum(len(docs) for docs, _ in conversations)


def is_labeller(folder: Path) -> bool:
    return model_folder.kind(folder) == labelling.NAME


def evaluate_labeller(folder: str | Path, file: str | Path) -> Evaluation:
    labeller, outcomes = Labeller.load(Path(folder)), Counter[tuple[str, str]]()
    _require_labels(Path(file), read := turns.read(Path(file)), "Evaluating needs SE, FT or PT on each line")
    for conversation, docs in _parsed(read):
        guesses = labeller.label(docs, [None] * len(docs))
        outcomes.update(
            (str(turn.kind or Kind.SE), str(guess)) for turn, guess in zip(conversation, guesses, strict=True)
        )
    return evaluation(outcomes)


def _parsed(read: Sequence[Turn]) -> Iterator[tuple[list[Turn], list[Doc]]]:
    conversations = list(turns.conversations(read))
    docs = whole_pipeline().pipe((turn.text for each in conversations for turn in each), batch_size=256)
    return ((conversation, [next(docs) for _ in conversation]) for conversation in conversations)


def _require_labels(file: Path, read: Sequence[Turn], cure: str) -> None:
    """A conversation's first utterance needs none."""
    for turn in (turn for conversation in turns.conversations(read) for turn in conversation[1:] if not turn.kind):
        raise BadFile(file, turn.line, f"this utterance has no label. {cure}")
