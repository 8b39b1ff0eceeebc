"""Where articles come from: the API, and saved dumps."""
