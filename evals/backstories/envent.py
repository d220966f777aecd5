"""crowd-enVENT (Troiano, Oberländer and Klinger 2023): events, with what their writers felt."""

from pathlib import Path

import pandas as pd


def events(data: Path, held_out: bool) -> pd.DataFrame:
    """The 1,200 events that readers also labelled are held out, with any copy of their text."""
    table = pd.read_csv(data / "crowd_envent/events.csv").rename(
        columns={"hidden_emo_text": "text"}
    )
    read = table.text_id.isin(pd.read_csv(data / "crowd_envent/readers.csv").text_id)
    folded = table.text.str.casefold().str.strip(" .")
    return table[read if held_out else ~folded.isin(folded[read])].reset_index(drop=True)
