"""What is known of words, and which words of two sentences go together. None of it needs torch."""
