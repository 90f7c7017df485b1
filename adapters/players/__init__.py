"""Computer players in live seats."""
