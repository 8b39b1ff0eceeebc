"""Making an utterance stand alone, by rewriting it in its context (Mele et al. 2021)."""
