"""The Guardian API as a textual-entailment dataset."""
