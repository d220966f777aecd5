"""MLD-EA's tables, from the rows that `paper_run` wrote. Needs `.[metrics]`.

python -m evals.gaps.paper_score DATA evals/results/logic.jsonl --norms NORMS.csv
"""

import argparse
from pathlib import Path

import bert_score
import numpy as np
import pandas as pd
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import BLEU
from sklearn.metrics import f1_score

from ecscript.evals import intervals
from ecscript.story.script import words
from evals.gaps import protocol, stories
from evals.gaps.tables import by_position, resampled, row, share

# The Glasgow Norms' columns. The first column of the file holds the words.
NORMS = ["Valence.M", "Arousal.M", "Dominance.M", "AoA.M", "Concreteness.M"]
ROUGES = ["rouge1", "rouge2", "rougeL"]


def bleu(order: int, made: list[str], true: list[str]) -> str:
    scorer = BLEU(max_ngram_order=order)
    return resampled(
        lambda a, b: scorer.corpus_score(list(a), [list(b)]).score, made, true, digits=0
    )


def rouge(kind: str, made: list[str], true: list[str]) -> str:
    scores = map(RougeScorer([kind]).score, true, made, strict=True)
    return f"{intervals.mean([100 * score[kind].fmeasure for score in scores]):.0f}"


def deviations(norms: pd.DataFrame, made: list[str], true: list[str]) -> list[str]:
    """Between the sentences' means over the words that the norms have."""
    first, second = (
        pd.DataFrame([norms.reindex(words(text)).mean() for text in texts])
        for texts in (made, true)
    )
    apart = (first - second).abs().dropna()
    return [*(f"{intervals.mean(list(apart[name])):.2f}" for name in norms), f"n = {len(apart)}"]


def emotion_scores(rows: list[dict], by_id: dict[str, dict]) -> None:
    gold, given, among = [], [], []
    for done in rows:
        labels = {(x["character"], x["line"]): x["plutchik"] for x in by_id[done["id"]]["labels"]}
        for line, moves in zip(done["lines"], done["chains"], strict=True):
            for move in moves:
                if felt := labels.get((move["character"], line)):
                    gold.append(felt[0])
                    given.append(move["emotion"])
                    among.append(move["emotion"] in felt)
    named = sorted(set(gold))

    def micro(a: np.ndarray, b: np.ndarray) -> float:
        return 100 * f1_score(a, b, labels=named, average="micro")

    row("Emotion F1", len(gold), resampled(micro, gold, given, digits=0), share(among))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("rows", type=Path)
    parser.add_argument("--norms", type=Path, required=True, help="a CSV file with a row a word")
    parser.add_argument("--columns", nargs=5, default=NORMS, help="V, A, D, age, concreteness")
    options = parser.parse_args()
    norms = pd.read_csv(options.norms, index_col=0)[options.columns].groupby(level=0).mean()
    norms = (norms - norms.min()) / (norms.max() - norms.min())
    by_id = {story["id"]: story for story in stories.commonsense(options.data)}
    everything = stories.rows(options.rows)
    rows = [done for done in everything if "error" not in done]
    print(f"{len(rows)} stories; {len(everything) - len(rows)} more failed")
    for way in rows[0]["where"]:
        given = [done["where"][way] for done in rows]
        row(way, *by_position([done["k"] for done in rows], given, protocol.POSITIONS))
    emotion_scores(rows, by_id)
    made = [done["retold"] for done in rows]
    true = [by_id[done["id"]]["sentences"][done["lines"][1] - 1] for done in rows]
    row("Retold", bleu(1, made, true), bleu(2, made, true), rouge("rougeL", made, true))
    gapped = [done for done in rows if "filled" in done]
    true = [by_id[done["id"]]["sentences"][done["k"] - 1] for done in gapped]
    scorer = bert_score.BERTScorer("FacebookAI/roberta-base", num_layers=10)
    for way in gapped[0]["filled"]:
        made = [done["filled"][way] for done in gapped]
        row(
            way,
            *(bleu(order, made, true) for order in (1, 2, 4)),
            *(rouge(kind, made, true) for kind in ROUGES),
            f"{intervals.mean((100 * scorer.score(made, true)[2]).tolist()):.0f}",
        )
        row(way, *deviations(norms, made, true))


if __name__ == "__main__":
    main()
