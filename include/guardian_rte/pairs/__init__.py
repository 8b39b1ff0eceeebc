"""From sentences to labelled pairs."""
