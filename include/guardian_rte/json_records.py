"""Streams the records of a JSON or JSON Lines file, with line numbers, and carries on past bad ones."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

MAX_RECORD_CHARACTERS = 64_000_000
_CHUNK = 1 << 20
_PIECE = 1 << 13
_DAMAGE = (OSError, EOFError, zlib.error, UnicodeError)
_LONGEST_TOKEN = 16  # An error this near the end of the buffer may only mean that more must be read.
_NOT_FILLER = re.compile(r"[^\s,\ufeff]")  # Files joined with `cat` have BOMs inside.
_DECODER = json.JSONDecoder(strict=False)


@dataclass(frozen=True, slots=True)
class Unreadable:
    cause: str


def read_records(path: Path) -> Iterator[tuple[int, Any]]:
    """Each top-level value, or each item of a top-level list, so that a long list needs no more memory."""
    reader = None
    try:
        with path.open("rb") as file:
            data = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            encoding = json.detect_encoding(data.peek(4)[:4])
            reader = _Reader(io.TextIOWrapper(data, encoding, errors="surrogateescape"))
            yield from reader.records()
            if reader.damage:
                raise reader.damage
    except _DAMAGE as error:
        yield reader.line if reader else 1, Unreadable(f"cannot be read from here on ({error})")


def records_in(stream: TextIO, key: str | None = None) -> Iterator[tuple[int, Any]]:
    """The same for text that is open already. With `key`, the items of the first list of that name."""
    reader = _Reader(stream)
    yield from reader.records(key)
    if reader.damage:
        raise reader.damage


class _Reader:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self.line = 1
        self.damage: Exception | None = None

    def records(self, key: str | None = None) -> Iterator[tuple[int, Any]]:
        open_lists = 0
        if key and not (self._skip_to(re.compile(rf'"{key}"\s*:\s*\[')) and self._skip_to(re.compile(r"\["))):
            yield 1, Unreadable(f'there is no list named "{key}"')
            return
        while self._skip_to(_NOT_FILLER):
            character = self._text[self._at]
            if character == "[" or (character == "]" and open_lists):
                open_lists += 1 if character == "[" else -1
                self._advance(self._at + 1)
                if key and not open_lists:
                    return
                continue
            line = self.line
            before = self._text[max(0, self._at - 80) : self._at].rpartition("\n")[2]
            try:
                yield line, self._value()
            except json.JSONDecodeError as error:
                wrong_line = line + self._text.count("\n", self._at, error.pos)
                where = f" on line {wrong_line}" if wrong_line != line else ""
                yield line, Unreadable(f"not valid JSON ({error.msg.removesuffix(' at')}{where})")
            except (ValueError, RecursionError) as error:
                yield line, Unreadable(str(error) if isinstance(error, ValueError) else "nested too deeply")
            else:
                continue
            # The next record starts a line at the same depth as the bad one did.
            if not self._skip_to(re.compile(rf"\n{before if before.isspace() else ''}[{{\[]")):
                return
        if open_lists:
            yield self.line, Unreadable("the file ends inside a list, so it was cut short")

    def _value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                break
            except json.JSONDecodeError as error:
                held = len(self._text) - self._at
                if error.pos < len(self._text) - _LONGEST_TOKEN and not error.msg.startswith("Unterminated"):
                    raise
                if held >= MAX_RECORD_CHARACTERS:
                    raise ValueError(f"a record is over {MAX_RECORD_CHARACTERS:,} characters") from None
                if not self._read(min(max(held, _CHUNK), MAX_RECORD_CHARACTERS - held)):
                    raise
        try:
            self._text[self._at : end].encode()
        except UnicodeEncodeError:
            raise ValueError("not UTF-8 text (save the file as UTF-8)") from None
        self._advance(end)
        return value

    def _skip_to(self, pattern: re.Pattern[str]) -> bool:
        while not (match := pattern.search(self._text, self._at)):
            self._advance(max(self._at, len(self._text) - 100))  # A match may straddle two chunks.
            if not self._read(_CHUNK):
                return False
        self._advance(match.start())
        return True

    def _advance(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._at = to

    def _read(self, size: int) -> bool:
        pieces: list[str] = []
        try:
            # In small pieces, since a read that meets damage loses all that it has decoded.
            while not self.damage and size > 0 and (piece := self._stream.read(min(size, _PIECE))):
                pieces.append(piece)
                size -= len(piece)
        except _DAMAGE as error:
            self.damage = error
        if more := "".join(pieces):
            kept = max(0, self._at - 80)  # Enough to see the indentation.
            self._text, self._at = self._text[kept:] + more, self._at - kept
        return bool(more)
