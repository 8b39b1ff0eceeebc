"""The guardian-rte command."""
