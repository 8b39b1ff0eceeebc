"""Turn an article's body into passages: runs of whole sentences that are adjacent in its prose."""

import html
import re
from collections.abc import Iterable, Iterator
from html.entities import html5

from guardian_rte.text import furniture, promos, sentences
from guardian_rte.text.characters import clean
from guardian_rte.text.markup import MAX_DEPTH, Line, TooDeep, read_lines

__all__ = ["MAX_DEPTH", "TooDeep", "html_passages", "plain_headline", "text_passages"]

_ATTRIBUTES = r"""(?>(?:\s++[\w-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++))*)\s*+/?>"""
_INLINE_TAG = re.compile(rf"</?(?:a|b|i|u|em|strong|span|sub|sup|cite|abbr|small|font){_ATTRIBUTES}", re.I)
_BREAK_TAG = re.compile(rf"</?(?:br|p){_ATTRIBUTES}", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|(\w{2,31}));")

# No sentence, heading or line of an address stops after one of these.
_JOINING_WORDS = frozenset(
    """a an the of to in on at by for from with and or but that as is was are were has have had will its their
    his said told Mr Mrs Ms Dr Mr. Mrs. Ms. Dr.""".split()
)
_LIST_TAG = re.compile(r"</?(?:ul|li)>")
# Where bodyText has lost a paragraph break: before a bullet, or between a heading and the next sentence.
_LOST_BREAK = re.compile(
    r"\n[ \t\r]{0,9}\n|(?=•)"
    r"|(?<=[a-z]) (?=(?:The|He|She|It|They|We|There|This|But|However,) (?!and |the )[a-z])"
)


def plain_headline(text: str) -> str:
    """Return a headline as one line of text, without inline tags and with its entities decoded once."""
    if "<" in text:
        text = _BREAK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    return clean(_decoded(text))


def standfirst_lines(standfirst: str) -> list[str]:
    """Return the summary lines under a headline, without their bullets. Those with a link point elsewhere."""
    try:
        lines = read_lines(_LIST_TAG.sub("<p>", standfirst))
    except TooDeep:
        return []
    texts = (line.text.lstrip("• ").removeprefix("Exclusive: ") for line in lines if line and not line.links)
    return [text for text in texts if text]


def html_passages(body: str) -> list[list[str]]:
    """Return the prose of an HTML body. The first sentence of the first passage is the lead.

    Raises `TooDeep` if elements are nested more than `MAX_DEPTH` deep.
    """
    return _passages(_rejoined(read_lines(body)))


def text_passages(body_text: str) -> list[list[str]]:
    """Return the prose of a `bodyText`, where only the wording and the bullets mark what is not prose."""
    lines: list[Line | None] = []
    for part in filter(None, map(clean, _LOST_BREAK.split(_decoded(body_text)))):
        # With the paragraphs gone, a promo must take only its own sentence with it.
        lines += [None] if part[0] == "•" else map(Line, sentences.split(part))
    return _passages(_rejoined(lines))


def _decoded(text: str) -> str:
    # html.unescape alone would read "R&regulation" as "R®ulation".
    return _ENTITY.sub(lambda m: html5.get(f"{m[1]};", m[0]) if m[1] else html.unescape(m[0]), text)


def _rejoined(lines: list[Line | None]) -> Iterator[Line | None]:
    """Blank out the furniture, and join the lines of a sentence that carries on across a `<br>`."""
    held: list[Line] = []
    for number, line in enumerate(lines):
        if line and not 2 <= number < len(lines) - 3 and promos.is_biography(line.text):
            line = None
        elif line and furniture.is_furniture(line):
            line = Line(line.text) if number == 0 and furniture.is_bold_opening(line) else None
        if held and not (line and line.after_br and _carries_on(held[-1].text, line.text)):
            yield _joined(held)
            held = []
        if line:
            held.append(line)
        else:
            yield None
    if held:
        yield _joined(held)


def _joined(lines: list[Line]) -> Line:
    return lines[0] if len(lines) == 1 else lines[0]._replace(text="\n".join(line.text for line in lines))


def _carries_on(above: str, below: str) -> bool:
    last_word = above.rpartition(" ")[2]
    if last_word in _JOINING_WORDS:
        return True
    if sentences.closes_sentence(above):
        return above[-1] in '”"' and not sentences.opens_sentence(below) and below[0].islower()
    if below[0].islower() or above[-1] in ",;–—":
        return True
    # A heading is short, and the sentence after one seldom starts with a name.
    is_long = above.count(" ") >= 6 and last_word.isalpha() and last_word.islower()
    return is_long and sentences.first_word(below) not in sentences.STARTERS and sentences.closes_sentence(below)


def _passages(lines: Iterable[Line | None]) -> list[list[str]]:
    passages: list[list[str]] = []
    adjacent = cut = False
    for line in lines:
        if line is None:
            adjacent = cut = False
            continue
        found = _sentences(line, may_lead=not passages)
        if cut and found[0] and sentences.first_word(found[0]) not in sentences.STARTERS:
            found[0] = None  # the rest of a sentence that a stray paragraph break cut in two
        cut = found[-1] is None and line.text.rpartition(" ")[2] in _JOINING_WORDS
        for sentence in found:
            if sentence is None:
                adjacent = False
            elif adjacent:
                passages[-1].append(sentence)
            else:
                passages.append([sentence])
                adjacent = True
    return passages


def _sentences(line: Line, *, may_lead: bool) -> list[str | None]:
    """Return the line's prose, with None wherever text is left out."""
    label = furniture.label(line)
    found: list[str | None] = [None] if label else []
    cued = promos.has_cue(line)
    quoting = False
    previous = ""
    for sentence in sentences.split(line.text[len(label) :].lstrip() if label else line.text):
        if previous:
            quoting = sentences.ends_in_quotation(previous, quoting)
        previous = sentence
        if not quoting and promos.is_promo(sentence, line, cued=cued):
            while found and (last := found[-1]) and promos.leads_into_promo(last):
                found.pop()
            found.append(None)
            break  # what follows a promo in its paragraph is its small print
        is_prose = (
            (sentence[0].isupper() or sentences.opens_sentence(sentence))
            and (
                sentence[-1] == "."
                or sentences.closes_sentence(sentence)
                or (may_lead and _lacks_only_its_stop(sentence, line))
            )
            and not sentences.has_stray_mark(sentence)
            and (quoting or not (furniture.is_listing(sentence) or promos.is_greeting(sentence)))
        )
        found.append(sentence if is_prose else None)
    if label is None:
        found[0] = None
    return found


def _lacks_only_its_stop(sentence: str, line: Line) -> bool:
    """Accept an opening paragraph whose full stop was forgotten, or the second sentence would be the lead."""
    words = sentence.split()
    return (
        sentence == line.text
        and "\n" not in sentence
        and sentence[-1].isalnum()
        and words[-1] not in _JOINING_WORDS
        and sum(word.islower() for word in words) >= max(12, 0.6 * len(words))
    )
