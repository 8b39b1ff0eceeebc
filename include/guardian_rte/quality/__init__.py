"""Measuring a dataset: by probes, by a model, and by a person."""
