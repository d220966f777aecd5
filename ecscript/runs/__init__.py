"""A run from start to finish: its folder, its record, and resuming it."""
