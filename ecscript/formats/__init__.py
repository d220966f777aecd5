"""Files, to and from the story models."""
