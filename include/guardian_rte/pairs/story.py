"""A stored article as the rules read it."""

import re
from dataclasses import dataclass

from guardian_rte.article import Result, field
from guardian_rte.pairs.pair import Reason
from guardian_rte.settings import Rules
from guardian_rte.text.prose import TooDeep, html_passages, plain_headline, text_passages

_AUTHOR = re.compile(r" \| [^|]*$")


@dataclass(frozen=True, slots=True)
class Story:
    id: str
    headline: str
    passages: list[list[str]]
    text: str

    @property
    def lead(self) -> str:
        return self.passages[0][0]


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
    return Story(result["id"], headline, passages, text)
