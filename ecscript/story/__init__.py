"""Data only: frozen models of a brief, an arc, a plan and a script."""
