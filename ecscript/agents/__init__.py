"""One file a role: its prompts, its reply schemas and its typed functions."""
