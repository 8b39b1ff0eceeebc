import pytest

from guardian_rte.text.names import clues, confirm


def share(first, second, rest=""):
    return confirm([clues(first, second, f"{first} {second} {rest} ")])[0]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The mayor, Helen Varley, opened the pier.", "Varley said that it was overdue."),
        ("Exports to the US fell sharply.", "US buyers turn away from local cheese"),
        ("A ferry sank off the coast of Norway.", "Divers reach Norway’s lost ferry"),
        ("The coach, Susan May, resigned on Friday.", "Fans thank May for ten good years"),
    ],
)
def test_a_name_or_part_of_one_is_shared(first, second):
    assert share(first, second)
    assert share(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The Bank of Tarnby raised its rate.", "The rise surprised nobody at all."),
        ("She flew to New York last night.", "Rain returns to New Zealand"),
        ("It opens on Monday 3 March with 500 guests.", "Some 500 people will come on Monday in March."),
        ("The pier opens in May in Norway.", "Work ends on 4 May, the builders say."),
        ("The Climate Council published its report.", "Climate change threatens the harbour"),
        ("They sailed to China for the summer.", "A shop full of china was flooded."),
        ("Mr Varley opened the pier.", "It was paid for by Mr Okafor."),
        ("Scientists found a new beetle.", "Scientists puzzled by beetle"),
    ],
)
def test_numbers_dates_and_ordinary_words_are_not_names(first, second):
    assert not share(first, second, "It is about the climate.")
