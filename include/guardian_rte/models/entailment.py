"""A pretrained entailment model. Each pair is scored alone, so that no score depends on its batch."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import torch
import transformers

from guardian_rte.errors import Failure
from guardian_rte.models import fast_deberta, hub

_MOST_TOKENS = 512


class EntailmentModel:
    def __init__(self, name: str) -> None:
        folder = hub.model_folder(name)
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            model, loaded = transformers.AutoModelForSequenceClassification.from_pretrained(
                folder, dtype="auto", use_safetensors=True, output_loading_info=True
            )
        except Exception as error:  # Each file format has errors of its own.
            raise hub.unloadable(name, error) from None
        # Label order differs between models. Without its own classifier, a model would get a random one.
        labels = [index for index, label in model.config.id2label.items() if label.lower().startswith("entail")]
        if len(labels) != 1 or loaded["missing_keys"]:
            raise Failure(f"{name} has no trained label named 'entailment'. Set GUARDIAN_RTE_MODEL to an NLI model.")
        self._label: int = labels[0]
        self._device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        # Sums split over threads are added in another order, which would tie scores to the number of cores.
        torch.set_num_threads(1)
        self._logits: Callable[..., torch.Tensor]
        if self._device.type == "cpu" and fast_deberta.suits(model):
            self._logits = fast_deberta.FastDeberta(model.eval())
        else:
            model = model.eval().to(self._device, torch.float32)
            self._logits = lambda **inputs: model(**inputs).logits

    def scores(self, pairs: Sequence[tuple[str, str]], threads: int = 1) -> list[float]:
        """The probability that each text entails its hypothesis."""
        inputs = [
            self._tokenizer(*pair, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt") for pair in pairs
        ]
        pool = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
        try:
            return list(pool.map(self._score, inputs))
        finally:
            pool.shutdown(cancel_futures=True)

    def _score(self, inputs: transformers.BatchEncoding) -> float:
        with torch.inference_mode():
            return round(self._logits(**inputs.to(self._device)).softmax(-1)[0, self._label].item(), 5)


@cache
def load(name: str) -> EntailmentModel:
    return EntailmentModel(name)
