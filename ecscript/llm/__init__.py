"""The only code that calls a language model."""
