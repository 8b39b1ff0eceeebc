"""Questions about the corpus, by semantic parsing through paraphrase (Berant and Liang 2014)."""
