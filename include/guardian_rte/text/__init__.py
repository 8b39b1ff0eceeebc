"""From an article's HTML to sentences and names."""
