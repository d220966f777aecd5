"""Work on a text that the user brings."""
