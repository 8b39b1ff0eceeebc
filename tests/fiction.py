"""Invented API results. Each gives one TRUE and one FALSE pair."""

from datetime import UTC, datetime, timedelta

from guardian_rte.days import timestamp

START = datetime(2025, 3, 3, tzinfo=UTC)
DAY = timedelta(days=1)
HOUR = timedelta(hours=1)
SECOND = timedelta(seconds=1)
COUNTRIES = ("Germany", "France", "Japan", "Brazil", "Canada", "Spain", "Kenya")


def result(number, published=START + HOUR, *, modified=None, prose=True, **fields):
    country = COUNTRIES[number % len(COUNTRIES)]
    body = (
        f"<p>An imaginary ferry firm in {country} has ordered {number} paper boats this spring.</p>"
        f"<p>The first {number} boats will be folded in {country} by volunteers.</p>"
        f"<p>Nobody in {country} expects all {number} of them to float.</p>"
    )
    return {
        "id": name(number),
        "type": "article",
        "sectionId": "fictional",
        "webPublicationDate": timestamp(published),
        "webTitle": f"Ferry firm in {country} orders {number} paper boats",
        "fields": {
            "headline": f"Ferry firm in {country} orders {number} paper boats",
            "body": body if prose else "<figure></figure>",
            "lastModified": timestamp(modified or published),
            **fields,
        },
        "tags": [{"id": "tone/news", "type": "tone"}],
    }


def name(number):
    return f"fictional/boats-{number}"


def week(per_day=6, days=3):
    return [
        result(day * per_day + i, START + day * DAY + i * DAY / per_day) for day in range(days) for i in range(per_day)
    ]


def edited(original, modified, *, published=None, **fields):
    changed = original | {"fields": original["fields"] | {"lastModified": timestamp(modified), **fields}}
    return changed | ({"webPublicationDate": timestamp(published)} if published else {})
