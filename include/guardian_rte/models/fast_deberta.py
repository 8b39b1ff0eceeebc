"""DeBERTa-v3's classifier for one pair on a CPU, about four times as fast as transformers runs it.

transformers projects all 512 relative positions in every layer of every call, which is half of its work
on a short pair. Here that is done once. The other half is linear layers, which run in 8 bits.
"""

import math
import warnings
from typing import Any

import torch
from torch import Tensor, nn

# A few features are far larger than the rest, and rounding with them changes a fifth of the labels.
_FEATURES_KEPT_EXACT = 32


def suits(model: Any) -> bool:
    config = model.config
    return bool(
        config.model_type == "deberta-v2"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and sorted(config.pos_att_type) == ["c2p", "p2c"]
        and not getattr(config, "conv_kernel_size", 0)
        and not config.type_vocab_size
        and config.hidden_size > _FEATURES_KEPT_EXACT
        and "fbgemm" in torch.backends.quantized.supported_engines
    )


class _Linear:
    """Several layers that share an input, as one."""

    def __init__(self, *layers: nn.Linear) -> None:
        weight = torch.cat([layer.weight for layer in layers])
        self._bias = torch.cat([layer.bias for layer in layers])
        self._exact = weight.T.half().contiguous()
        scales = weight.abs().amax(1).clamp_min(1e-8).double() / 127
        with warnings.catch_warnings(action="ignore"):  # Deprecated, with no successor as fast on AVX2.
            rounded = torch.quantize_per_channel(weight, scales, torch.zeros_like(scales).long(), 0, torch.qint8)
            self._packed = torch.ops.quantized.linear_prepack(rounded, None)
        for layer in layers:
            del layer.weight

    def __call__(self, tokens: Tensor) -> Tensor:
        largest = tokens.abs().amax(0).topk(_FEATURES_KEPT_EXACT).indices
        exact = torch.addmm(self._bias, tokens[:, largest], self._exact[largest].float())
        rest = tokens.index_fill(1, largest, 0)
        scale = rest.abs().amax(1, keepdim=True).clamp_min_(1e-6)
        return exact.addcmul_(torch.ops.quantized.linear_dynamic(rest.div_(scale), self._packed, True), scale)


class _Layer:
    def __init__(self, layer: Any, positions: Tensor) -> None:
        attention = layer.attention.self
        self._layer, self._heads = layer, attention.num_attention_heads
        self._position_queries, self._position_keys = (
            projection(positions).view(len(positions), self._heads, -1).transpose(0, 1).contiguous()
            for projection in (attention.query_proj, attention.key_proj)
        )
        self._attend = _Linear(attention.query_proj, attention.key_proj, attention.value_proj)
        self._merge = _Linear(layer.attention.output.dense)
        self._widen, self._narrow = _Linear(layer.intermediate.dense), _Linear(layer.output.dense)

    def __call__(self, tokens: Tensor, used: slice, distances: Tensor, outputs: int) -> Tensor:
        queries, keys, values = self._attend(tokens).view(len(tokens), 3, self._heads, -1).permute(1, 2, 0, 3)
        distances = distances.expand(self._heads, -1, -1)
        scores = queries @ keys.mT
        scores += (queries @ self._position_keys[:, used].mT).gather(2, distances)
        scores += (self._position_queries[:, used] @ keys.mT).gather(1, distances)
        weights = (scores[:, :outputs] / math.sqrt(3 * keys.shape[-1])).softmax(-1)
        context = (weights @ values).transpose(0, 1).flatten(1)
        tokens = self._layer.attention.output.LayerNorm(self._merge(context) + tokens[:outputs])
        widened = self._layer.intermediate.intermediate_act_fn(self._widen(tokens))
        result: Tensor = self._layer.output.LayerNorm(self._narrow(widened) + tokens)
        return result


class FastDeberta:
    """Takes over the model's weights, after which the model itself cannot be run."""

    def __init__(self, model: Any) -> None:
        # Saved weights are 16-bit. Widening the word table, or all layers at once, would take 450 MB more.
        embeddings, encoder = model.deberta.embeddings, model.deberta.encoder
        self._words, layers = embeddings.word_embeddings, encoder.layer
        embeddings.word_embeddings = encoder.layer = None
        self._model = model.float()
        with torch.no_grad():
            positions = encoder.get_rel_embedding()
            self._layers = [_Layer(layer.float(), positions) for layer in layers]
        self._span = len(positions) // 2

    def __call__(self, input_ids: Tensor, **_: Tensor) -> Tensor:
        embedded = self._model.deberta.embeddings(inputs_embeds=self._words(input_ids).float())
        distances = (self._model.deberta.encoder.get_rel_pos(embedded)[0] + self._span).clamp(0, 2 * self._span - 1)
        used = slice(int(distances.min()), int(distances.max()) + 1)
        tokens, distances = embedded[0], distances - used.start
        for layer in self._layers:
            # The classifier reads only the first token.
            tokens = layer(tokens, used, distances, 1 if layer is self._layers[-1] else len(tokens))
        logits: Tensor = self._model.classifier(self._model.pooler(tokens[None]))
        return logits
