"""One function per stage. The command line and the operators both call these."""
