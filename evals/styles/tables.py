"""Build the tables that ship: from the five prose books, and the tales' training part.

python -m evals.styles.tables DATA ecscript/tools/style_tables.tsv
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import pandas as pd

import ecscript

BOOKS = (
    "lady-susan", "shadowings", "the-magic-of-oz", "the-mystery-of-the-hasty-arrow",
    "this-world-is-taboo",
)  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--lexicon", type=Path, help="a SentiWordNet file, in place of VADER's")
    options = parser.parse_args()
    tales = pd.read_csv(options.data / "tales/tales.csv").query("partition == 'train'")
    with tempfile.TemporaryDirectory() as folder:
        for book in BOOKS:
            shutil.copy(options.data / f"books/{book}.txt", folder)
        for name, tale in tales.groupby("story"):
            Path(folder, f"{name}.txt").write_text("\n\n".join(tale.text), "utf-8")
        print(ecscript.build_style_tables(folder, options.out, lexicon=options.lexicon), "words")


if __name__ == "__main__":
    main()
