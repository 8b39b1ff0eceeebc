"""Recognise the sentences that are about the page, the paper or the reader, and not about the story."""

import re

_CALL = re.compile(
    r"(?:Please )?(?:Sign up|Subscribe|Click|Read more|Follow \w+ .*on (?:Twitter|X|Facebook)|To order|Related:)"
)


def is_promo(sentence: str) -> bool:
    return _CALL.match(sentence) is not None
