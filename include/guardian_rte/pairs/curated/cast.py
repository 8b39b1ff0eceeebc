"""The names in a text that an edit can safely stand in for one another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from guardian_rte.pairs.curated import lexicon
from guardian_rte.pairs.story import Story
from guardian_rte.text.model import entity_recogniser

_PLAIN_NAME = re.compile(r"[A-ZÀ-Þ][\w-]+(?: [A-ZÀ-Þ][\w-]+){0,2}")
_CAPITALISED = r"[A-ZÀ-Þ][\w-]*"
_SENTENCES_ASKED = 4
_GRAVE_TAG = re.compile(r"crime|^law/|obituar|police|terror|death|assault|rape|murder|abuse")
_OF_BUSINESS = frozenset({"business", "technology", "media", "money"})


class Sort(Enum):
    PERSON = auto()
    COUNTRY = auto()
    NATIONALITY = auto()
    CLUB = auto()
    ORGANISATION = auto()
    PLACE = auto()


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    sort: Sort

    @property
    def forms(self) -> tuple[str, ...]:
        """Headlines often give a surname alone."""
        return (self.text, self.text.rpartition(" ")[2]) if self.sort is Sort.PERSON else (self.text,)

    def is_in(self, text: str) -> bool:
        land = lexicon.HOMELAND.get(self.text)
        return any(form in text for form in (*self.forms, *((land, lexicon.NATIONALITY[land]) if land else ())))

    def may_be(self, other: Name) -> bool:
        """Whether the two could name the same thing, or one a part of the other."""
        lands = {lexicon.HOMELAND.get(name.text, name.text) for name in (self, other)}
        words, other_words = ({word[:4] for word in re.split("[ -]", name.text)} for name in (self, other))
        initials = {"".join(word[0] for word in name.text.split()) for name in (self, other)}
        return (
            len(lands) == 1
            or lands <= lexicon.OVERLAPPING
            or bool(words & other_words or initials & {self.text, other.text})
        )


def casts(texts: Sequence[str], stories: Sequence[Story]) -> list[list[Name]]:
    """Each text's names, in order. Where the model's label is in doubt, the name is left out."""
    found = []
    for doc, story in zip(entity_recogniser().pipe(texts, batch_size=64), stories, strict=True):
        names = []
        for entity in doc.ents:
            text = entity.text.removesuffix("'s").removesuffix("'")
            if _PLAIN_NAME.fullmatch(text) and place_of(text, doc.text, once=False) is not None:
                has_article = entity.start > 0 and doc[entity.start - 1].lower_ == "the"
                if (sort := _sort(text, entity.label_, has_article, story)) and not _is_accused(
                    Name(text, sort), story
                ):
                    names.append(Name(text, sort))
        found.append(list(dict.fromkeys(names)))
    return found


def place_of(form: str, sentence: str, *, once: bool = True) -> re.Match[str] | None:
    """Where a name stands whole in a sentence, and not as a part of a longer one."""
    matches = list(re.finditer(rf"(?<![\w-]){re.escape(form)}(?![\w-])", sentence))
    if not matches or (once and len(matches) > 1):
        return None
    before, after = sentence[: matches[0].start()], sentence[matches[0].end() :]
    if re.search(rf"(?<!\w)(?!(?:The|An?) ){_CAPITALISED} $|\b(?:al|bin|de|van|von|&) $", before):
        return None
    return None if re.match(rf" (?:{_CAPITALISED}|&)", after) else matches[0]


def _is_accused(name: Name, story: Story) -> bool:
    """A sentence can allude to a crime or a death without naming it, so the rest of the story is asked too."""
    if name.sort is Sort.CLUB:
        return False
    if story.section == "law" or any(map(_GRAVE_TAG.search, story.tags)):
        return True
    sentences = list(chain.from_iterable(story.passages))
    about = [sentence for sentence in sentences if name.forms[-1] in sentence]
    return any(map(lexicon.HARM.search, (*sentences[:_SENTENCES_ASKED], *about[:_SENTENCES_ASKED])))


def _sort(text: str, label: str, has_article: bool, story: Story) -> Sort | None:
    if text in lexicon.NATIONALITY:
        return Sort.COUNTRY
    if text in lexicon.COUNTRY:
        return Sort.NATIONALITY
    if text in lexicon.HOMELAND or has_article:
        return None
    surname = re.escape(text.rpartition(" ")[2])
    if label == "PERSON":
        # The model takes many firms and clubs for people. People are named in full, and then by surname.
        speaks = re.search(
            rf"(?:[a-z,”.]) {surname}(?:,? (?:said|says|told|added|who|was|has|had|is)\b|’s)", story.text
        )
        return Sort.PERSON if text.count(" ") == 1 and speaks else None
    if label not in ("ORG", "GPE") or re.search(rf"[a-z,] {_CAPITALISED} {re.escape(text)}\b", story.text):
        return None
    if story.section == "football":
        return Sort.CLUB if re.search(rf"{re.escape(text)} (?:have|are|were)\b", story.text) else None
    if label == "GPE":
        return Sort.PLACE if story.section != "sport" and text in lexicon.CITIES else None
    acts = re.search(rf"(?<!the ){re.escape(text)}(?: (?:said|has|had|is|was|will)\b|’s)", story.text)
    return Sort.ORGANISATION if acts and story.section in _OF_BUSINESS and f" in {text}" not in story.text else None
