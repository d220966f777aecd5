"""Add label likelihoods and coherence to a run's backstories. Run it again to go on.

python -m evals.backstories.measure RUN
"""

import argparse
import json
from pathlib import Path

import ecscript
from ecscript.formats.saving import write_whole

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    path = parser.parse_args().run
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for row, result in zip(rows, ecscript.load_backstories(path), strict=True):
        if not result.alone:
            row |= ecscript.measure_backstories(result).as_json()
            write_whole(path, "".join(f"{json.dumps(row)}\n" for row in rows).encode())
            print(result.event, result.method, flush=True)
