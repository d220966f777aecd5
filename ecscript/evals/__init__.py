"""Scoring finished scripts, and comparing methods."""
