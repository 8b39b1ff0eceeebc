"""How the built-in ranker of questions is made: `python -m benchmarks.ranker.train`."""
