import re
from pathlib import Path


def peak(process: int | str = "self") -> float:
    """In megabytes. For Linux."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1000
