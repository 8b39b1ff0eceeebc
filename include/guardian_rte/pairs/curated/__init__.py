"""The curated edition: checked labels that neither side gives away."""
