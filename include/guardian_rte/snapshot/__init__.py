"""Published versions of the dataset."""
