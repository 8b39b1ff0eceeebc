"""A stored article as the rules read it."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from guardian_rte.article import Result, field
from guardian_rte.pairs.pair import Reason
from guardian_rte.settings import Rules
from guardian_rte.text.prose import TooDeep, html_passages, plain_headline, standfirst_lines, text_passages

_AUTHOR = re.compile(r" \| [^|]*$")


@dataclass(frozen=True, slots=True)
class Story:
    id: str
    headline: str
    passages: list[list[str]]
    text: str
    title: str = ""
    section: str = ""
    tags: frozenset[str] = frozenset()
    standfirst_html: str = ""

    @property
    def lead(self) -> str:
        return self.passages[0][0]

    @property
    def standfirst(self) -> list[str]:
        return standfirst_lines(self.standfirst_html)


def shuffled(stories: Iterable[Story]) -> list[Story]:
    """In an order that favours no section, and does not depend on the order of arrival."""
    return sorted(stories, key=lambda story: (zlib.crc32(story.id.encode()), story.id))


def read_story(result: Result, rules: Rules) -> Story | Reason:
    if str(field(result, "legallySensitive")).lower() == "true" and not rules.include_legally_sensitive:
        return Reason.LEGALLY_SENSITIVE
    try:
        body = field(result, "body")
        passages = html_passages(body) if body else text_passages(field(result, "bodyText") or "")
    except TooDeep:
        return Reason.HTML_TOO_DEEP
    if not passages:
        return Reason.NO_PROSE
    headline = plain_headline(field(result, "headline") or _AUTHOR.sub("", result.get("webTitle") or ""))
    text = " ".join([headline, *(" ".join(passage) for passage in passages), ""])
    return Story(
        result["id"],
        headline,
        passages,
        text,
        title=result.get("webTitle") or headline,
        section=str(result.get("sectionId") or ""),
        tags=frozenset(str(tag.get("id")) for tag in result.get("tags") or []),
        standfirst_html=str(field(result, "standfirst") or ""),
    )
