"""The days that a question names."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from dateutil import parser
from dateutil.relativedelta import relativedelta

from guardian_rte.days import DAY, now
from guardian_rte.errors import BadRequest

NUMBERS = {
    word: number
    for number, word in enumerate("one two three four five six seven eight nine ten eleven twelve".split(), 1)
} | {"fifteen": 15, "twenty": 20, "thirty": 30, "fifty": 50, "hundred": 100}
_COUNT = rf"(?:\d{{1,3}}|{'|'.join(NUMBERS)})"
_MONTH = rf"(?:{'|'.join([*calendar.month_name[1:], 'sept', *calendar.month_abbr[1:]])})\b\.?"
_DAY = r"(?:the )?\d{1,2}(?:st|nd|rd|th)?\b"
_ANY_YEAR = r"(?:179\d|1[89]\d\d|20\d\d)\b"
_YEAR = rf"{_ANY_YEAR}(?!-\d\d?\b)"
_WEEKDAY = rf"(?:(?:{'|'.join(calendar.day_name)}),? )?"
_FEASTS = {"new year's day": "1 January", "new year's eve": "31 December", "christmas day": "25 December"}
_DATE = (
    rf"\d{{4}}[-/]\d\d?[-/]\d\d?\b|\d\d?[/.]\d\d?[/.]\d{{4}}\b|\d{{4}}-\d\d\b(?!-)"
    rf"|(?:{_WEEKDAY}{_DAY} (?:of )?{_MONTH}|{_WEEKDAY}{_MONTH} {_DAY}|{_MONTH}|{'|'.join(_FEASTS)})"
    rf"(?:,? (?:of )?{_YEAR})?"
    rf"|{_YEAR}"
)
_ORDINALS = ("first", "second", "third", "fourth")
_PART = (
    rf"(?:the )?(?P<which>{'|'.join(_ORDINALS)}|last|final|opening) (?:(?P<count>{_COUNT}) )?"
    rf"(?P<unit>day|week|fortnight|half|quarter)s? (?:of|in) (?P<whole>{_DATE})"
)
_RECENT = (
    rf"today|yesterday|(?:this|last) (?:week|month|year)\b(?! of| in)"
    rf"|(?:the )?(?:last|past) {_COUNT} (?:day|week|month|year)s\b(?! of)"
)
_ATOM = (
    rf"(?:{re.sub(r'[?]P<[a-z]+>', '?:', _PART)}"
    rf"|(?:the )?week (?:of|beginning|starting|commencing) (?:{_DATE})|{_RECENT}|{_DATE})"
)
_OPEN = {
    "on or after|no earlier than|since|starting(?: from| on)?|beginning(?: on)?": (0, None),
    "on or before|no later than|up to and including|up (?:to|until)|until|till|through|by(?: the end of)?": (None, 0),
    "before|prior to|earlier than": (None, -1),
    "after|later than|following": (1, None),
}
_PERIOD = re.compile(
    rf"\b(?:(?:between |from |the (?:weekend|week|days|period) (?:of |from )?)?"
    rf"(?P<start>{_ATOM}|{_DAY})(?P<link> ?[-–] ?| (?:and|to|until|till|through|thru) )"
    rf"(?P<end>{_ATOM}|{_DAY}(?:,? {_YEAR})?)"
    rf"|(?:from )?(?P<since>{_ATOM}) (?:onwards?|on\b(?=\W*$)|or later)|(?P<until>{_ATOM}) or earlier"
    rf"|(?:(?P<side>{'|'.join(_OPEN)}) )?(?P<only>{_ATOM}))(?:,? \(?inclusive\)?)?",
    re.IGNORECASE,
)
_A_TIME = re.compile(r"\b(?:in|during|of|for|throughout|from) $", re.IGNORECASE)

Days = tuple[date, date]


@dataclass(frozen=True, slots=True)
class Period:
    start: int
    end: int
    first: date | None
    last: date | None


def periods(question: str, latest: date) -> Iterator[Period]:
    """A date with no year is the last such one up to `latest`."""
    at = 0
    while match := _PERIOD.search(question, at):
        at, before = match.end(), question[: match.start()]
        if _is_a_name(match, before):
            at = match.start() + 3
            continue
        if re.fullmatch(_YEAR, match[0]) and (name := re.search(r"\w (?!In |Of |For )([A-Z][a-z]+) $", before)):
            raise BadRequest(f"'{name[1]} {match[0]}' may be a name, and numbers are not indexed. Say 'in {match[0]}'.")
        try:
            if found := _days_of(match, latest):
                yield Period(*match.span(), *found)
            else:
                at = match.end("start")
                if re.fullmatch(_ATOM, match["start"], re.IGNORECASE):
                    yield Period(match.start("start"), at, *_atom(match["start"], latest))
        except ValueError, OverflowError:
            raise BadRequest(f"{match[0]!r} is not a date or a range of dates.") from None


def _is_a_name(match: re.Match[str], before: str) -> bool:
    """May, April and the like, where nothing says that they are months."""
    opening = re.match(r"(?i)(may|march|april|june|august|jan|mar)\b(?!\.?,? (?:the )?\d)", match[0])
    in_a_range = match["start"] and re.search(_ANY_YEAR, match[0]) and match["link"].strip() != "and"
    is_surname = re.search(r"\w [A-Z][a-z]+ $|\b(?i:theresa) $", before) and match[0].lower().startswith("may")
    return bool(is_surname or (opening and not _A_TIME.search(before) and not in_a_range))


def _days_of(match: re.Match[str], latest: date) -> tuple[date | None, date | None] | None:
    if match["since"] or match["until"]:
        first, last = _atom(match["since"] or match["until"], latest)
        return (first, None) if match["since"] else (None, last)
    if match["only"]:
        first, last = _atom(match["only"], latest)
        opens, closes = next(
            (ends for words, ends in _OPEN.items() if re.fullmatch(words, match["side"] or "", re.I)), (0, 0)
        )
        return {0: first, 1: last + DAY, None: None}[opens], {0: last, -1: first - DAY, None: None}[closes]
    start, end = match["start"], match["end"]
    if not re.search(rf"{_MONTH}|{_ANY_YEAR}|{_RECENT}", start + " " + end, re.IGNORECASE):
        return None
    # "7 to 11 January 2019" and "January 7 to 11, 2019" say the month and the year once.
    if re.fullmatch(rf"{_DAY}(?:,? {_YEAR})?", end, re.IGNORECASE):
        if not (month := re.search(_MONTH, start, re.IGNORECASE)):
            return None
        end = f"{month[0]} {end}"
    if re.search(_ANY_YEAR, start):
        latest = _atom(start, latest)[0] + relativedelta(years=1, days=-1)
    closing = _atom(end, latest)
    opening = _atom(f"{start} {closing[1]:%B %Y}" if re.fullmatch(_DAY, start, re.IGNORECASE) else start, closing[1])
    if (
        match["link"].strip().lower() == "and"
        and not match[0].lower().startswith("between")
        and opening[1] + DAY != closing[0]
    ):
        return None
    if opening[0] > closing[1]:
        raise ValueError
    return opening[0], closing[1]


def _atom(text: str, latest: date) -> Days:
    text = text.lower()
    if part := re.fullmatch(_PART, text, re.IGNORECASE):
        return _part(part, _atom(part["whole"], latest))
    if week := re.match(r"(?:the )?week \w+ (.*)", text):
        return (start := _atom(week[1], latest)[0]), start + 6 * DAY
    if re.fullmatch(_RECENT, text):
        return _recent(text.removeprefix("the ").split(), now().date())
    if re.fullmatch(_YEAR, text):
        return date(int(text), 1, 1), date(int(text), 12, 31)
    for feast, day in _FEASTS.items():
        text = text.replace(feast, day)
    text, has_day = text.replace("the ", ""), re.search(r"(?<![\d-])\d\d?(?!\d)|\d-\d\d?-\d", text)
    first = parser.parse(text, dayfirst=not text[:4].isdigit(), default=parser.parse(f"{latest.year}-01-01")).date()
    if first > latest and not re.search(_ANY_YEAR, text):
        first -= relativedelta(years=1)
    return first, first if has_day else first + relativedelta(day=31)


def _part(part: re.Match[str], whole: Days) -> Days:
    first, last = whole
    from_the_end, place = (
        part["which"] in ("last", "final"),
        _ORDINALS.index(part["which"]) if part["which"] in _ORDINALS else 0,
    )
    if part["unit"] in ("half", "quarter") and (last - first).days > 300:
        size = relativedelta(months=6 if part["unit"] == "half" else 3)
    elif part["unit"] == "half":
        middle = first + (last - first + DAY) // 2
        if place > 1:
            raise ValueError
        return (middle, last) if from_the_end or place else (first, middle - DAY)
    else:
        size = relativedelta(
            days={"day": 1, "week": 7, "fortnight": 14}.get(part["unit"], 7) * _number(part["count"] or "1")
        )
    start = last + DAY - size if from_the_end else first + size * place
    if not first <= start <= last:
        raise ValueError
    return start, min(last, start + size - DAY)


def _recent(words: list[str], today: date) -> Days:
    if len(words) == 1:
        return (today, today) if words == ["today"] else (today - DAY, today - DAY)
    unit = words[-1].removesuffix("s")
    size = {"day": relativedelta(days=1), "week": relativedelta(days=7), "month": relativedelta(months=1)}.get(
        unit, relativedelta(years=1)
    )
    if len(words) == 3:
        return today - size * _number(words[1]) + DAY, today
    start = {"week": today - today.weekday() * DAY, "month": today.replace(day=1)}.get(unit, date(today.year, 1, 1))
    return (start, today) if words[0] == "this" else (start - size, start - DAY)


def _number(word: str) -> int:
    return NUMBERS.get(word) or int(word)
