"""A local page over the public functions."""
