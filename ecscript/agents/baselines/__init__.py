"""The writers that ecscript is compared with."""
