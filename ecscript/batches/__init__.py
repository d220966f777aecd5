"""Many scripts from a table of briefs."""
