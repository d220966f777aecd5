"""The public data behind the neural reader, as tables with a row a sentence."""

from pathlib import Path

import numpy as np
import pandas as pd

VAD = ["valence", "arousal", "dominance"]
# Where each of Alm's labels lies, from -1 to 1. Model-labelled.
ALM_LABELS = {
    "N": (0.0, -0.25, 0.05), "H": (1.0, 0.4, 0.5), "+": (0.65, 0.7, 0.1), "-": (-0.7, 0.8, -0.4),
    "S": (-0.9, -0.1, -0.6), "F": (-0.85, 0.8, -0.7), "A": (-0.7, 0.85, 0.3),
    "D": (-0.8, 0.6, 0.1),
}  # fmt: skip
ALM_LABELS |= {"Sa": ALM_LABELS["S"], "Su+": ALM_LABELS["+"], "Su-": ALM_LABELS["-"]}
# A sentence's mood, rather than the emotion of whoever feels most in it, is what a reader follows.
MOOD_SHARE = 0.8
PLUTCHIK_SIGNS = {"joy": 1, "trust": 1, "fear": -1, "sadness": -1, "anger": -1, "disgust": -1}


def held_out(table: pd.DataFrame, dev: bool) -> pd.DataFrame:
    """The rows to report on, or with `dev` those for choosing settings."""
    return table[table.split.isin(["dev"] if dev else ["val", "test"])]


def tales(data: Path) -> pd.DataFrame:
    """Alm's labels as `VAD`. Christ et al.'s values, for evaluation only, are `christ_*`.

    Every fifth tale of the train partition is set apart as `dev`, for choosing settings.
    """
    table = pd.read_csv(data / "tales" / "tales.csv", keep_default_na=False)
    table = table.rename(columns={"valence": "christ_valence", "arousal": "christ_arousal"})
    mood, emotion = (
        np.array([np.mean([ALM_LABELS[x] for x in pair.split(":")], axis=0) for pair in pairs])
        for pairs in (table.alm_mood_AB, table.alm_emotion_AB)
    )
    table[VAD] = MOOD_SHARE * mood + (1 - MOOD_SHARE) * emotion
    dev = sorted(table.story[table.partition == "train"].unique())[::5]
    table["split"] = table.partition.mask(table.story.isin(dev), "dev")
    return table


def emobank(data: Path) -> pd.DataFrame:
    """Ratings run from 1 to 5, but nearly all lie within 1 of the middle."""
    table = pd.read_csv(data / "emobank" / "emobank.csv", keep_default_na=False)
    table[VAD] = (table[["V", "A", "D"]] - 3).mul([1.1, 1.3, 1.3]).clip(-1, 1)
    meta = pd.read_csv(data / "emobank" / "meta.tsv", sep="\t", keep_default_na=False)
    return table.merge(meta[["id", "category"]], on="id", how="left")


def glasgow(data: Path) -> pd.DataFrame:
    """Single words, rated from 1 to 9. Those listed with a sense in brackets are left out."""
    table = pd.read_csv(data / "glasgow_norms" / "norms.csv", keep_default_na=False)
    table[VAD] = (table[["Valence.M", "Arousal.M", "Dominance.M"]] - [5.2, 4.6, 5.0]) / 4.5
    return table[table.Words.str.isalpha()].rename(columns={"Words": "text"})


def everyday_stories(data: Path) -> pd.DataFrame:
    """Story Commonsense, for evaluation only: pleasant labels less unpleasant ones, per line."""
    stories = pd.read_json(data / "story_commonsense" / "stories.jsonl", lines=True)
    rows = []
    for index, story in enumerate(stories[stories.complete].itertuples()):
        for line, text in enumerate(story.sentences, 1):
            felt = [e for label in story.labels if label["line"] == line for e in label["plutchik"]]
            valence = np.mean([PLUTCHIK_SIGNS.get(emotion, 0) for emotion in felt] or [0])
            rows.append((story.id, "dev" if index % 4 == 0 else "test", text, valence))
    return pd.DataFrame(rows, columns=["story", "split", "text", "valence"])
