"""Whether the dataset is getting better: quick models, trained on a snapshot and tested on human-labelled files."""

from guardian_rte.errors import BadRequest, Failure
from guardian_rte.settings import Settings
from guardian_rte.snapshot import files
from guardian_rte.snapshot.location import open_shelf
from guardian_rte.stages import training
from guardian_rte.stages.converting import read_pairs
from guardian_rte.store import scores
from guardian_rte.store.database import Database

QUICK_MODELS = ("overlap", "naive-bayes", "paraphrase")
_MOST_PAIRS = 20_000  # Tagging them is most of the work.


def score(database: Database, settings: Settings) -> str:
    """Does what is not stored yet for the latest snapshot, and says what there is."""
    if not settings.evaluation_files:
        raise BadRequest("Set GUARDIAN_RTE_EVALUATION_FILES to one or more files of human-labelled pairs.")
    if absent := [path for path in settings.evaluation_files if not path.is_file()]:
        raise Failure(f"There is no file {absent[0]}. Correct GUARDIAN_RTE_EVALUATION_FILES.")
    # By content too, so that a changed file starts a line of its own.
    tests = {f"{path.name} {files.checksum(path)[:6]}": list(read_pairs(path)) for path in settings.evaluation_files}
    folder = open_shelf(settings).find("latest")
    done = {(s.edition, s.model, s.file) for s in scores.stored(database) if s.snapshot == folder.name}
    for edition, splits in files.read_manifest(folder).get("splits", {}).items():
        for name in QUICK_MODELS if "train" in splits else ():
            if wanted := [file for file in tests if (edition, name, file) not in done]:
                model = training.train(name, str(folder), edition=edition, max_pairs=_MOST_PAIRS)
                for file in wanted:
                    found = model.evaluate(tests[file], collapse=True)
                    scores.save(database, scores.Score(folder.name, edition, name, file, found.accuracy, found.pairs))
    lines = [
        f"{s.edition}, {s.model}: {s.accuracy:.1%} on {s.file.rpartition(' ')[0]}"
        for s in scores.stored(database)
        if s.snapshot == folder.name and s.file in tests
    ]
    return "\n".join([f"Scores of {folder.name}:", *(lines or ["none, since it has no train split."])])
