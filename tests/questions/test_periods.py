from datetime import date

import pytest

from guardian_rte.errors import BadRequest
from guardian_rte.questions.periods import periods

LATEST = date(2025, 2, 20)


@pytest.mark.parametrize(
    ("words", "days"),
    [
        ("in February 2024", "2024-02-01 2024-02-29"),
        ("in 2019", "2019-01-01 2019-12-31"),
        ("on the 3rd of May, 2019", "2019-05-03 2019-05-03"),
        ("on 04/01/2019", "2019-01-04 2019-01-04"),
        ("in 2019-01", "2019-01-01 2019-01-31"),
        ("in May", "2024-05-01 2024-05-31"),
        ("between 7 and 11 January 2019", "2019-01-07 2019-01-11"),
        ("from Jan 7 to 11, 2019", "2019-01-07 2019-01-11"),
        ("from November to February 2020", "2019-11-01 2020-02-29"),
        ("from 5 March 2019 to 2 April", "2019-03-05 2019-04-02"),
        ("from December 2018 to January", "2018-12-01 2019-01-31"),
        ("2019-01-20 to 2019-01-26", "2019-01-20 2019-01-26"),
        ("in January and February 2019", "2019-01-01 2019-02-28"),
        ("before 10 January 2019", "None 2019-01-09"),
        ("after March 2019", "2019-04-01 None"),
        ("since sept 2019", "2019-09-01 None"),
        ("in the last week of January 2019", "2019-01-25 2019-01-31"),
        ("in the second quarter of 2019", "2019-04-01 2019-06-30"),
        ("that mention Helen May in January 2019", "2019-01-01 2019-01-31"),
        ("that mention May before 10 January 2019", "None 2019-01-09"),
    ],
)
def test_the_days_of_a_phrase(words, days):
    assert [f"{p.first} {p.last}" for p in periods(f"How many articles {words}?", LATEST)] == [days]


@pytest.mark.parametrize(
    "words",
    [
        "on 31 February 2019",
        "from 2019-03-01 to 2019-01-01",
        "between 28 and 3 January 2019",
        "in the third half of 2019",
        "in the fourth fortnight of May 2019",
    ],
)
def test_an_impossible_date_is_named(words):
    with pytest.raises(BadRequest, match="is not a date"):
        list(periods(words, LATEST))


def test_a_year_in_a_name_is_not_taken_for_a_date():
    with pytest.raises(BadRequest, match="Euro 2020"):
        list(periods("How many articles mention Euro 2020?", LATEST))
