"""Fictional articles for the demo."""

from datetime import date
from pathlib import Path

ARTICLES = Path(__file__).with_name("articles.jsonl")
FIRST_DAY = date(2025, 3, 3)
