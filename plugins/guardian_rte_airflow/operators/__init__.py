"""One operator per stage."""
