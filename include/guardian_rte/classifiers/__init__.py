"""Entailment classifiers that users train, behind one interface and one loop."""
