"""Tokens for the formats that tag them."""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from guardian_rte.formats.records import Entity, Notes, Token, Utterance
from guardian_rte.text.model import import_spacy

_WORD = re.compile(r"\S+")


def tokenised(utterance: Utterance, notes: Notes) -> tuple[list[Token], list[tuple[range, Entity]]]:
    """The file's own tokens, or else spaCy's, cut at each entity's edges. Then each entity's tokens."""
    text, entities = utterance.text, utterance.flat_entities(notes)
    tokens = list(utterance.tokens)
    if not tokens:
        cuts = {edge for entity in entities for edge in (entity.start, entity.end)}
        cuts.update(token.idx for token in _tokeniser()(text))
        for start, end in pairwise(sorted({0, len(text), *cuts})):
            tokens += [Token(*word.span()) for word in _WORD.finditer(text, start, end)]
    spans = []
    for entity in entities:
        inside = [i for i, token in enumerate(tokens) if entity.start <= token.start and token.end <= entity.end]
        if inside:
            spans.append((range(inside[0], inside[-1] + 1), entity))
        else:
            notes["entities with no token were dropped"] += 1
    return tokens, spans


@cache
def _tokeniser() -> Any:
    return import_spacy().blank("en").tokenizer
