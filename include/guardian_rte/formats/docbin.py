"""spaCy's DocBin. The format is one compressed block, so a file is held in memory whole."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from guardian_rte.formats.records import BadFile, Entity, Notes, Token, Utterance
from guardian_rte.formats.tokens import tokenised

_ATTRIBUTES = ("ORTH", "TAG", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID")


def read(path: Path, notes: Notes) -> Iterator[Utterance]:
    try:
        docs = DocBin(store_user_data=True).from_bytes(path.read_bytes())
    except ValueError, KeyError, TypeError:
        raise BadFile(path, None, "cannot be read as a spaCy DocBin") from None
    for doc in docs.get_docs(Vocab()):
        extras = {name: value for name, value in doc.user_data.items() if isinstance(name, str)}
        chosen = [name for name, score in doc.cats.items() if score > 0.5]
        notes["categories besides the first were not read"] += len(chosen[1:])
        notes["span groups were not read"] += len(doc.spans)
        notes["parses and lemmas were not read"] += doc.has_annotation("DEP") or doc.has_annotation("LEMMA")
        yield Utterance(
            doc.text,
            chosen[0] if chosen else None,
            tuple(Entity(name.start_char, name.end_char, name.label_, name.kb_id_ or None) for name in doc.ents),
            extras.pop("training") if isinstance(extras.get("training"), bool) else None,
            tuple(Token(token.idx, token.idx + len(token), token.tag_ or None) for token in doc if not token.is_space),
            extras,
        )


def write(path: Path, utterances: Iterable[Utterance], notes: Notes) -> None:
    vocabulary, docs, intents = Vocab(), DocBin(_ATTRIBUTES, store_user_data=True), []
    for utterance in utterances:
        docs.add(_doc(vocabulary, utterance, notes))
        intents.append(utterance.intent)
    # spaCy takes a category that is left out for unknown, and so would learn nothing against it.
    names = sorted({intent for intent in intents if intent is not None})
    docs.cats = [{} if intent is None else {name: float(name == intent) for name in names} for intent in intents]
    docs.to_disk(path)


def _doc(vocabulary: Vocab, utterance: Utterance, notes: Notes) -> Doc:
    tokens, spans = tokenised(utterance, notes)
    text, at = utterance.text, 0
    words: list[str] = []
    spaces: list[bool] = []
    places = []
    for token in (*tokens, None):
        gap = text[at : token.start if token else None]
        if words:
            spaces[-1], gap = gap.startswith(" "), re.sub("^ ", "", gap)
        places.append(len(words) + bool(gap))
        new = [word for word in (gap, token and text[token.start : token.end]) if word]
        words, spaces, at = words + new, spaces + [False] * len(new), token.end if token else at
    doc = Doc(vocabulary, words, spaces)
    for place, token in zip(places, tokens, strict=False):
        doc[place].tag_ = token.part_of_speech or ""
    doc.set_ents([Span(doc, places[span[0]], places[span[-1]] + 1, e.label, kb_id=e.value or 0) for span, e in spans])
    doc.user_data = json.loads(json.dumps(utterance.extras, default=str))
    if utterance.training is not None:
        doc.user_data["training"] = utterance.training
    return doc
