"""Fictional articles for the demo."""
