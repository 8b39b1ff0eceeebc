"""The models by name, and what can be asked of their training."""

from dataclasses import dataclass, fields

from guardian_rte.errors import BadRequest

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MOST_VALIDATION = 2_000
_LOOP = ("epochs", "batch_size", "rate")
# Each one's class, and the options that it reads besides the seed.
MODELS = {
    "overlap": ("counting:Overlap", ()),
    "naive-bayes": ("counting:NaiveBayes", ()),
    "sum": ("encoders:Sum", (*_LOOP, "vectors")),
    "bilstm": ("encoders:BiLstm", (*_LOOP, "vectors")),
    "char-cnn": ("encoders:CharCnn", (*_LOOP, "vectors")),
    "paraphrase": ("paraphrase:Paraphrase", (*_LOOP, "vectors", "association", "vector_space", "l1")),
    "transformer": ("transformer:Transformer", (*_LOOP, "encoder")),
}


@dataclass(frozen=True)
class Options:
    """None leaves the choice to the model."""

    seed: int = 0
    epochs: int | None = None
    batch_size: int | None = None
    rate: float | None = None
    vectors: str | None = None
    encoder: str | None = None
    association: bool = True
    vector_space: bool = True
    l1: float | None = None
    loose: bool = False  # Set only for the ranker of questions.

    def check(self, model: str) -> None:
        if model not in MODELS:
            raise BadRequest(f"There is no model {model!r}. Use {', '.join(MODELS)}.")
        for option in fields(self)[1:]:
            if getattr(self, option.name) != option.default and option.name not in MODELS[model][1]:
                raise BadRequest(f"The {model} model has no option {option.name!r}. Leave it out.")
        if not (self.association or self.vector_space):
            raise BadRequest("The paraphrase model needs one of its two halves at least.")
        if not all(0 < getattr(self, name) < 1e9 for name in _LOOP if getattr(self, name) is not None):
            raise BadRequest("The epochs, batch size and rate must be above zero.")
        if not (0 <= (self.l1 or 0) < 1e9 and 0 <= self.seed < 2**63):
            raise BadRequest("The L1 penalty and the seed cannot be negative.")
