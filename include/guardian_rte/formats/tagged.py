"""A token on each line, with its tag last: BIO2, BIOES, BMEWO, BMEWO+ and CoNLL-2003."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from guardian_rte.formats.plain_text import lines
from guardian_rte.formats.records import BadFile, Entity, Notes, Token, Utterance, note_dropped
from guardian_rte.formats.tokens import tokenised

_TAG = re.compile(r"([BIMELSWU])[-_](.+)")
_OUTSIDE = re.compile(r"O|O_.+|(?![A-Z]-).+_O")
_UNKNOWN = "_"


@dataclass(frozen=True)
class Scheme:
    """`prefixes` are for an entity's first, middle and last token, and for an entity of one token."""

    prefixes: tuple[str, str, str, str]
    marks_context: bool = False
    four_columns: bool = False

    def write(self, path: Path, utterances: Iterable[Utterance], notes: Notes) -> None:
        with path.open("w", encoding="utf-8", newline="\n") as file:
            if self.four_columns:
                file.write("-DOCSTART- -X- -X- O\n\n")
            for utterance in utterances:
                note_dropped(notes, utterance.extras)
                tokens, spans = tokenised(utterance, notes)
                words = [utterance.text[token.start : token.end] for token in tokens]
                notes["sentences with no token were dropped"] += not words
                notes["sentences lost their spacing between tokens"] += " ".join(words) != utterance.text
                for word, token, tag in zip(words, tokens, self._tags(len(tokens), spans, notes), strict=True):
                    if self.four_columns:
                        word = self._unspaced(word, notes)
                        file.write(f"{word} {token.part_of_speech or _UNKNOWN} {token.chunk or _UNKNOWN} {tag}\n")
                    else:
                        file.write(f"{word}\t{tag}\n")
                file.write("\n")

    def _tags(self, length: int, spans: Sequence[tuple[range, Entity]], notes: Notes) -> list[str]:
        first, middle, last, only = self.prefixes
        tags = ["O"] * length
        labelled = [(span, self._unspaced(entity.label, notes)) for span, entity in spans]
        if self.marks_context:
            # Of two contexts the later one here wins, as in LingPipe's example.
            tags[0:1], tags[-1:] = ["BOS_O"], ["O_EOS"]
            for span, label in labelled:
                if span.stop < length - 1:
                    tags[span.stop] = f"{label}_O"
                if span.start > 1:
                    tags[span.start - 1] = f"O_{label}"
        for span, label in labelled:
            prefixes = [only] if len(span) == 1 else [first, *[middle] * (len(span) - 2), last]
            tags[span.start : span.stop] = [prefix + label for prefix in prefixes]
        return tags[:length]

    def _unspaced(self, name: str, notes: Notes) -> str:
        name, changed = re.subn(r"\s" if self.four_columns else r"[^\S ]", "_", name)
        notes["spaces inside a label or token became underscores"] += changed
        return name


BIO2 = Scheme(("B-", "I-", "I-", "B-"))
BIOES = Scheme(("B-", "I-", "E-", "S-"))
BMEWO = Scheme(("B_", "M_", "E_", "W_"))
BMEWO_PLUS = Scheme(BMEWO.prefixes, marks_context=True)
CONLL_2003 = Scheme(BIO2.prefixes, four_columns=True)


def is_tagged(line: str) -> bool:
    cells = _cells(line)
    return 2 <= len(cells) <= 4 and bool(_TAG.fullmatch(cells[-1]) or _OUTSIDE.fullmatch(cells[-1]))


def read(path: Path, notes: Notes) -> Iterator[Utterance]:
    """Any of the schemes, and IOB1, where an entity may start with I."""
    rows: list[list[str]] = []
    width = 0
    for number, line in enumerate(chain(lines(path), [""]), 1):
        if not line.strip() or line.startswith("-DOCSTART-"):
            notes["document boundaries were not read"] += number > 1 and bool(line.strip())
            if rows:
                yield _sentence(_entity_last(rows, notes))
            rows = []
        elif not rows and line.startswith("# ") and not is_tagged(line):
            notes["comments were not read"] += 1
        elif not is_tagged(line):
            raise BadFile(path, number, "expected a token and then its tag, such as O or B-LOC, in two to four columns")
        else:
            rows.append(_cells(line))
            if len(rows[-1]) != (width := width or len(rows[-1])):
                raise BadFile(path, number, f"this line has {len(rows[-1])} columns, but earlier ones have {width}")


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().split("\t")] if "\t" in line.strip() else line.split()


def _entity_last(rows: list[list[str]], notes: Notes) -> list[list[str]]:
    """Some corpora number the tokens in a first column, and GermEval adds a last one for nested entities."""
    if len(rows[0]) < 3 or [row[0] for row in rows] != [str(n + 1) for n in range(len(rows))]:
        return rows
    if len(rows) == 1 and len(rows[0]) == 4 and not is_tagged("\t".join(rows[0][:3])):
        return rows  # A sentence that is the number 1.
    if len(rows[0]) == 4 and all(is_tagged("\t".join(row[:3])) for row in rows):
        notes["nested entities were not read"] += sum(row[3].startswith("B") for row in rows)
        return [row[1:3] for row in rows]
    return [row[1:] for row in rows]


def _sentence(rows: Sequence[Sequence[str]]) -> Utterance:
    tokens: list[Token] = []
    entities: list[Entity] = []
    open_label = None
    for word, *columns, tag in rows:
        start = tokens[-1].end + 1 if tokens else 0
        tokens.append(Token(start, start + len(word), *(None if cell == _UNKNOWN else cell for cell in columns)))
        if _OUTSIDE.fullmatch(tag):
            open_label = None
            continue
        prefix, label = tag[0], tag[2:]
        if prefix in "IMEL" and label == open_label:
            start = entities.pop().start
        entities.append(Entity(start, tokens[-1].end, label))
        open_label = label if prefix in "BIM" else None
    return Utterance(" ".join(row[0] for row in rows), entities=tuple(entities), tokens=tuple(tokens))
