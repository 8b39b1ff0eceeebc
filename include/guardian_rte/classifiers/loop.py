"""The one training loop: seeded, with early stopping, on an accelerator when there is one."""

import logging
import math
import random
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from tqdm import tqdm

from guardian_rte.classifiers.base import Classifier, Sides
from guardian_rte.errors import Failure

log = logging.getLogger(__name__)

Labelled = tuple[Sequence[Sides], Sequence[int]]
_SORTED_TOGETHER = 16


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def fit(model: Classifier, train: Labelled, validation: Labelled) -> dict[str, Any]:
    """Leaves the model with the weights of the epoch that did best on `validation`."""
    options, rng = model.options, random.Random(model.options.seed)
    torch.manual_seed(options.seed)
    prepared, held_out = model.learn(*train), model.prepare(validation[0])
    targets, answers = torch.tensor(train[1], device=device()), torch.tensor(validation[1])
    model.to(device())
    epochs, size = options.epochs or model.epochs, options.batch_size or model.batch_size
    steps, best_epoch, least_cost, best = epochs * math.ceil(len(prepared) / size), 0, math.inf, {}
    if epochs:
        optimiser = model.optimiser(options.rate or model.rate)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: _pace(step / steps) if model.decays else 1)
    for epoch in range(1, epochs + 1):
        model.train()
        for batch in tqdm(_batches(model, prepared, size, rng), f"Epoch {epoch}", leave=False, disable=None):
            optimiser.zero_grad()
            cross_entropy(model([prepared[place] for place in batch]), targets[batch]).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimiser.step()
            schedule.step()
        scores = logits(model, held_out)
        loss, accuracy = float(cross_entropy(scores, answers)), float((scores.argmax(1) == answers).float().mean())
        log.info("Epoch %d: validation loss %.3f, accuracy %.1f%%", epoch, loss, 100 * accuracy)
        # Accuracy alone is noisy, and loss alone turns up while accuracy is still rising.
        if (cost := loss / 10 - accuracy) < least_cost:
            best_epoch, least_cost = epoch, cost
            best = {name: weight.detach().clone() for name, weight in model.named_parameters() if weight.requires_grad}
        elif epoch - best_epoch >= model.patience:
            break
    if epochs and not best:
        raise Failure("Training diverged: the loss is not a number. Try a lower rate.")
    model.load_state_dict(best, strict=False)
    accuracy = float((logits(model, held_out).argmax(1) == answers).float().mean())
    return {"best_epoch": best_epoch, "validation_accuracy": round(accuracy, 4)}


def logits(model: Classifier, prepared: Sequence[Any]) -> Tensor:
    order = sorted(range(len(prepared)), key=lambda place: model.length(prepared[place]))
    scores = torch.empty(len(prepared), len(model.labels))
    model.eval()
    with torch.no_grad():
        for batch in (order[start : start + 32] for start in range(0, len(order), 32)):
            scores[batch] = model([prepared[place] for place in batch]).float().cpu()
    return scores


def _pace(done: float) -> float:
    """Up for a tenth of the steps, then down."""
    return max(0.02, min(done / 0.1, (1 - done) / 0.9))


def _batches(model: Classifier, prepared: Sequence[Any], size: int, rng: random.Random) -> list[list[int]]:
    """At random, but of like length, which saves padding."""
    order, batches = rng.sample(range(len(prepared)), len(prepared)), []
    for start in range(0, len(order), size * _SORTED_TOGETHER):
        pool = sorted(order[start : start + size * _SORTED_TOGETHER], key=lambda place: model.length(prepared[place]))
        batches += [pool[at : at + size] for at in range(0, len(pool), size)]
    return rng.sample(batches, len(batches))
