"""Read an HTML body into lines of text, keeping the emphasis and links that tell prose from furniture."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from guardian_rte.text.characters import clean

MAX_DEPTH = 200

BOLD, ITALIC, LINK, STRUCK = 1, 2, 4, 8
_STYLES = {"b": BOLD, "strong": BOLD, "i": ITALIC, "em": ITALIC, "a": LINK}
_STYLES |= dict.fromkeys(("small", "sub"), ITALIC)  # small print marks a note as italics do
_STYLES |= dict.fromkeys(("s", "del", "strike"), STRUCK)

_BLOCKS = frozenset({"p", "div", "section", "article", "main", "center", "tr", "td", "body", "html"})
# The prose on either side of these is adjacent.
_INSETS = frozenset({"figure", "aside", "figcaption", "iframe", "video", "audio", "object", "gu-atom"})
# These may stand in the middle of a sentence.
_UNSEEN = frozenset(
    {"script", "style", "noscript", "template", "head", "title", "svg", "math", "canvas", "button", "select"}
    | {"textarea", "rt", "rp", "noembed", "noframes"}
)
_INTERRUPTIONS = frozenset(
    {"h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "li", "dt", "dd", "blockquote", "table", "hr"}
    | {"pre", "form", "header", "footer", "nav", "address", "details", "menu", "caption", "xmp", "plaintext"}
)
# Older markup has a class where newer markup has an element.
_INSET_CLASS = re.compile(
    r"(?<![a-z])(?:element-|caption|credit|embed|pull-?quote|rich-link|related|promo|advert|callout"
    r"|newsletter|sign-?up|factbox|sidebar|standfirst|byline|block-time|twitter|instagram)",
    re.IGNORECASE,
)


class TooDeep(ValueError):
    """The body's elements are nested more than `MAX_DEPTH` deep."""


class Line(NamedTuple):
    """A paragraph, or the part of one between two `<br>`s."""

    text: str
    # Consecutive pieces of the raw text with their styles. Empty when no piece has one.
    spans: tuple[tuple[str, int], ...] = ()
    links: tuple[str, ...] = ()
    after_br: bool = False


class _Reader:
    """A parser target. With no tree to build, libxml2 neither truncates nor slows down on odd input."""

    def __init__(self) -> None:
        self.lines: list[Line | None] = []
        self.spans: list[tuple[str, int]] = []
        self.links: list[str] = []
        self.outer_styles: list[int] = []
        self.style = 0
        self.skip_depth = 0
        self.after_br = False

    def start(self, tag: str, attrib: Mapping[str, str]) -> None:
        self.outer_styles.append(self.style)
        depth = len(self.outer_styles)
        if depth > MAX_DEPTH + 2:  # the parser adds <html> and <body>
            raise TooDeep(f"elements are nested more than {MAX_DEPTH} deep")
        if self.skip_depth:
            return
        if tag in _STYLES:
            self.style |= _STYLES[tag]
            if tag == "a":
                self.links.append(attrib.get("href") or "")
        elif tag == "br":
            self.after_br = self.end_line()
        elif tag in _UNSEEN or (attrib and tag not in ("html", "body") and _is_hidden(attrib)):
            if tag in _BLOCKS or tag in _INSETS:
                self.end_line()
            self.skip_depth = depth
        elif tag in _BLOCKS:
            self.end_line()
        elif tag in _INSETS:
            self.end_line()
            self.skip_depth = depth
        elif tag in _INTERRUPTIONS:
            self.end_line()
            self.lines.append(None)
            self.skip_depth = depth

    def end(self, tag: str) -> None:
        if self.skip_depth == len(self.outer_styles):
            self.skip_depth = 0
        elif not self.skip_depth and tag in _BLOCKS:
            self.end_line()
        self.style = self.outer_styles.pop() if self.outer_styles else 0

    def data(self, text: str) -> None:
        if not self.skip_depth and (self.spans or not text.isspace()):
            self.spans.append((text, self.style))

    def close(self) -> list[Line | None]:
        self.end_line()
        return self.lines

    def end_line(self) -> bool:
        """Finish the line in hand, and say whether it had any text."""
        spans, after_br = self.spans, self.after_br
        self.after_br = False
        if not spans:
            return False
        links = tuple(self.links)
        self.spans, self.links = [], []
        if len(spans) == 1 and not spans[0][1]:
            text, spans = spans[0][0], []
        else:
            text = "".join([piece for piece, style in spans if style < STRUCK])
        text = clean(text)
        if text:
            self.lines.append(Line(text, tuple(spans), links, after_br))
        elif any(style & STRUCK for _, style in spans):
            self.lines.append(None)
        return bool(text)


def _is_hidden(attrib: Mapping[str, str]) -> bool:
    if "hidden" in attrib or "display:none" in (attrib.get("style") or "").replace(" ", ""):
        return True
    return _INSET_CLASS.search(attrib.get("class") or "") is not None


def read_lines(body: str) -> list[Line | None]:
    """Return the body's running text in order, with None where a heading, list or the like interrupts it."""
    reader = _Reader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    # As bytes, because lxml refuses a str that declares an encoding. Encoding drops lone surrogates.
    etree.fromstring(b"<body>" + body.encode("utf-8", "ignore").replace(b"\0", b""), parser)
    return reader.lines
