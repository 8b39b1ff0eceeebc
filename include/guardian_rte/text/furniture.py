"""Recognise the lines that are set like something other than prose: headings, notes, labels, signatures."""

from guardian_rte.text.characters import clean
from guardian_rte.text.markup import BOLD, ITALIC, LINK, STRUCK, Line
from guardian_rte.text.sentences import STARTERS, closes_sentence, first_word

BULLETS = "•●▪■◆►▶·∙‣⁃◦*†‡→➤★☆"


def is_furniture(line: Line) -> bool:
    """Tell whether a bullet, or emphasis or a link over nearly all of it, sets the line apart."""
    if line.text[0] in BULLETS:
        return True
    if not line.spans:
        return False
    total = emphasised = linked = 0
    for piece, style in line.spans:
        if style < STRUCK:
            size = len(piece.strip())
            total += size
            emphasised += size if style & (BOLD | ITALIC) else 0
            linked += size if style & LINK else 0
    return emphasised >= 0.8 * total or emphasised + linked >= total - 2


def label(line: Line) -> str:
    """Return the bold heading, question or speaker's name that runs into the line, if there is one."""
    pieces = []
    for piece, style in line.spans:
        if style & BOLD or piece.isspace():
            pieces.append(piece)
        else:
            break
    bold = clean("".join(pieces))
    if not bold or not line.text.startswith(bold):
        return ""
    rest = line.text[len(bold) :]
    if rest.startswith(":"):
        return bold + ":"
    if bold.endswith(":") or (
        rest.startswith(" ") and len(bold) > 1 and (first_word(rest) in STARTERS or rest[1] in '“"')
    ):
        return bold
    return bold if closes_sentence(bold) and rest[1:2].isupper() else ""
