"""Write every method's backstories for a file of events. Run it again to go on.

python -m evals.backstories.run evals/backstories/held_out.jsonl OUT
"""

import argparse
import json
from pathlib import Path

import ecscript
from ecscript.drafts.backstories import Job
from ecscript.graphs.backstory import METHODS
from ecscript.graphs.call_log import CallLog, sqlite_checkpointer
from ecscript.story.usage import Usage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model")
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    earlier = ecscript.load_backstories(options.out) if options.out.exists() else []
    done = {(row.event, row.method) for row in earlier}
    for line in options.events.read_text("utf-8").splitlines():
        event = json.loads(line)["text"]
        # One log an event, so that plan-construct-revise revises plan-construct's own stories.
        with sqlite_checkpointer(Path(":memory:")) as saver:
            context = ecscript.Context(model=options.model, call_log=CallLog(saver, "event"))
            context.client.load()
            for method in (method for method in METHODS if (event, method) not in done):
                context.client.ledger.usage.clear()
                row = Job(None, method, False, None, context)(event).as_json()
                row["usage"] = sum(context.client.ledger.usage.values(), Usage()).model_dump()
                with options.out.open("a", encoding="utf-8") as file:
                    print(json.dumps(row), file=file)
                print(event, method, flush=True)


if __name__ == "__main__":
    main()
