"""PDF pages, drawn from the neutral tables and tracks that every ruleset hands out."""
