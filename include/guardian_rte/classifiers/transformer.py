"""A Hugging Face encoder that reads both sides at once, with a linear layer on the mean of its states."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_file
from torch import Tensor, nn

from guardian_rte.classifiers.base import Classifier, Sides
from guardian_rte.classifiers.loop import device
from guardian_rte.classifiers.options import ENCODER
from guardian_rte.errors import Failure
from guardian_rte.formats.model_folder import MODEL, WEIGHTS

_MOST_TOKENS = 256


def _has_bfloat16() -> bool:
    """It is several times faster on a CPU that has it, and far slower on one that has not."""
    return device().type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Transformer(Classifier):
    epochs, batch_size = 3, 16
    patience, decays = 2, True

    def build(self, folder: Path | None) -> None:
        name = self.options.encoder or ENCODER
        earlier = Path(name) if not folder and Path(name, MODEL).is_file() else None
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self._load(saved / "encoder" if (saved := folder or earlier) else name, with_weights=not saved)
        except Exception as error:  # The hub and each file format have errors of their own.
            cause = str(error).strip().partition("\n")[0][:200]
            raise Failure(
                f"The encoder {folder or name} cannot be loaded ({cause}). Name one on the hub or in a folder, with "
                "safetensors weights, or a transformer that `train` saved."
            ) from None
        self.head = nn.Linear(self.encoder.config.hidden_size, len(self.labels))
        self.rate = 4e-5 * (768 / self.encoder.config.hidden_size) ** 1.5  # A narrow encoder wants a higher one.
        # Few words are seen often enough to learn from, and in a small model they are half of the weights.
        self.encoder.get_input_embeddings().requires_grad_(False)
        if earlier:
            weights = load_file(earlier / WEIGHTS)
            fits = len(weights["head.bias"]) == len(self.labels)
            self.load_state_dict({k: v for k, v in weights.items() if fits or not k.startswith("head.")}, strict=fits)

    def _load(self, place: Path | str, *, with_weights: bool) -> None:
        config = transformers.AutoConfig.from_pretrained(place, trust_remote_code=False)
        if config.is_encoder_decoder:
            raise ValueError("it has a decoder too")
        # Dropout inside attention rules out the fused kernel, for little gain.
        config.update(
            {name: 0.0 for name in ("attention_probs_dropout_prob", "attention_dropout") if hasattr(config, name)}
        )
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(place, trust_remote_code=False)
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        common: dict[str, Any] = {"dtype": torch.float32, "trust_remote_code": False}
        if _has_bfloat16():  # The fused kernel's backward pass is slow in it.
            common["attn_implementation"] = "eager"
        self.encoder = (
            transformers.AutoModel.from_pretrained(place, config=config, use_safetensors=True, **common)
            if with_weights
            else transformers.AutoModel.from_config(config, **common)  # type: ignore[no-untyped-call]
        )

    def save_files(self, folder: Path) -> None:
        self.tokenizer.save_pretrained(folder / "encoder")
        self.encoder.config.save_pretrained(folder / "encoder")

    def prepare(self, pairs: Sequence[Sides]) -> list[Any]:
        most = min(_MOST_TOKENS, self.tokenizer.model_max_length)
        encoded = self.tokenizer(*map(list, zip(*pairs, strict=True)), truncation=True, max_length=most)
        return [{name: values[place] for name, values in encoded.items()} for place in range(len(pairs))]

    def length(self, prepared: Any) -> int:
        return len(prepared["input_ids"])

    def forward(self, batch: Sequence[Any]) -> Tensor:
        inputs = self.tokenizer.pad(list(batch), return_tensors="pt").to(self.device)
        mask = inputs["attention_mask"][..., None]
        with torch.autocast("cpu", torch.bfloat16, _has_bfloat16()):
            states = self.encoder(**inputs).last_hidden_state
        logits: Tensor = self.head((states.float() * mask).sum(1) / mask.sum(1))
        return logits
