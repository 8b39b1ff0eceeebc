"""Recognise what is set like something other than prose: headings, notes, labels, listings, signatures."""

import re

from guardian_rte.text.characters import clean
from guardian_rte.text.markup import BOLD, LINK, STRUCK, Line
from guardian_rte.text.sentences import STARTERS, closes_sentence, first_word

_BULLETS = "•●▪■◆►▶·∙‣⁃◦*†‡→➤★☆©"
_CREDIT = re.compile(r"\b(?:Photo(?:graph)?s?|Pictures?|Images?|Illustrations?|Composite|Credit): [A-Z©]")
_NUMBER_OR_INITIALS = re.compile(r"(?:\d{1,2}[.)]|[QA][.:]|[A-Z]{2}:) (?=[A-Z“\"][^.])")

# A word in lower case that could be a verb. Addresses, fixtures and signatures have none.
_PLAIN_WORD = re.compile(
    r" (?!(?:of|the|and|at|in|on|by|to|for|from|until|then|touring|via|email|upon|vs?|de|with|pp|mins?)\b)"
    r"[(“‘\"']?[^\W\dA-Z_]"
)
_QUANTITY = re.compile(r"[\d½¼¾][\d./½¼¾-]{0,6} ?(?:k?g|ml|tbsp|tsp|oz|lb|[ap]m,) (?!of )")


def is_furniture(line: Line) -> bool:
    """Tell whether a bullet, a picture credit, or emphasis or a link over nearly all of it marks the line."""
    if line.text[0] in _BULLETS or (":" in line.text and _CREDIT.search(line.text)):
        return True
    if not line.spans:
        return False
    plain = emphasised = linked = 0
    for piece, style in line.spans:
        if not style:
            plain += len(piece.strip())
        elif style == LINK:
            linked += len(piece)
        elif style < STRUCK:
            emphasised += len(piece)
    if plain <= 2:
        return emphasised + linked > 0
    # A sentence may be mostly an italic title, but then it ends in plain type.
    ends_plain = not line.spans[-1][1] and len(line.spans[-1][0].strip()) > 8 and closes_sentence(line.text)
    return emphasised >= 3 * (plain + linked) and not ends_plain


def is_bold_opening(line: Line) -> bool:
    """Tell whether a first paragraph in bold is too long and too like a statement to be a heading."""
    return (
        line.text.endswith(".")
        and line.text[0].isalpha()
        and line.text.count(" ") >= 14
        and {style & ~LINK for piece, style in line.spans if not piece.isspace()} == {BOLD}
    )


def label(line: Line) -> str | None:
    """Return the number, heading, question or speaker's name that runs into the line, or "".

    None means that bold words meet a capital with nothing to say whether they are part of the sentence.
    """
    if line.spans and (bold := _opening_bold(line)):
        rest = line.text[len(bold) :]
        if rest.startswith((":", " |")):
            return line.text[: len(bold) + 2]
        if bold.endswith((":", "|")):
            return bold
        if rest[:1] == " " and (rest[1].isupper() or rest[1] in '“"') and bold not in STARTERS:
            return bold if first_word(rest) in STARTERS or bold[-1] in ".?!)" or rest[1] in '“"' else None
    number = _NUMBER_OR_INITIALS.match(line.text)
    return number[0] if number else ""


def is_listing(sentence: str) -> bool:
    """Tell whether text that is punctuated like a sentence is an address, a fixture or an ingredient."""
    if "|" in sentence or "•" in sentence or "★" in sentence:
        return True
    if len(sentence) < 120 and _PLAIN_WORD.search(sentence) is None:
        return sentence.count(" ") >= 2 and sentence[0] not in '“"'
    return sentence[0].isnumeric() and _QUANTITY.match(sentence) is not None


def _opening_bold(line: Line) -> str:
    pieces = []
    for piece, style in line.spans:
        if not (style & BOLD or piece.isspace()):
            break
        pieces.append(piece)
    bold = clean("".join(pieces))
    return bold if line.text.startswith(bold) else ""
