"""Measurement. Nothing here calls a language model."""
