"""How good the rankings are: nDCG@10 on the 18F blog, and agreement with R's quanteda.

python benchmarks/similarity_quality.py --shared DIR     (needs the `bench` extra)
"""

import argparse
import csv
import math
import tarfile
import tempfile
from collections import defaultdict
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

from foreword.workspace.listing import list_files
from foreword.workspace.scope import Scope
from foreword.workspace.search import by_counts
from foreword.workspace.snapshot import Snapshot
from foreword.workspace.view import View

TUNED = {"sublinear_tf": True, "stop_words": "english", "ngram_range": (1, 2), "min_df": 2}


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def ndcg(rankings, related):
    discounts = [1 / math.log2(rank + 2) for rank in range(10)]
    total = 0
    for query, wanted in related.items():
        gain = sum(d for d, name in zip(discounts, rankings[query], strict=False) if name in wanted)
        total += gain / sum(discounts[: len(wanted)])
    return total / len(related)


def foreword_rankings(folder):
    snapshot = Snapshot().updated(list_files(Scope.of([folder])).files)
    view = View(snapshot, {})
    return {
        Path(path).name: [
            Path(match.path).name
            for match in view.similar(snapshot.documents.between(n, n + 1), path, 10)
        ]
        for n, path in enumerate(snapshot.paths)
    }


def peer_rankings(folder, **options):
    paths = sorted(folder.iterdir())
    vectors = TfidfVectorizer(**options).fit_transform(p.read_text("utf-8") for p in paths)
    order = (-(vectors @ vectors.T).toarray()).argsort()
    return {
        path.name: [paths[other].name for other in order[n, :11] if other != n]
        for n, path in enumerate(paths)
    }


def largest_error(data):
    folder, errors = data / "ukimmig2010", []
    for row in rows(data / "expected-cosine-lowercase-first.tsv"):
        matches, _ = by_counts(folder / f"{row['doc']}.txt", Scope.of([folder]), 10)
        assert len(matches) == 8
        errors += [abs(match.score - float(row[Path(match.path).stem])) for match in matches]
    return max(errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    data = parser.parse_args().shared / "eval" / "similarity"
    related = defaultdict(set)
    for row in rows(data / "qrels.tsv"):
        related[row["query"]].add(row["doc"])
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(data / "blog-18f.tar.xz") as blog:
        blog.extractall(scratch, filter="data")
        folder = Path(scratch, "blog-18f", "docs")
        ours = ndcg(foreword_rankings(folder), related)
        print(f"nDCG@10, Foreword               {ours:.4f}")
        for name, options in (("default", {}), ("tuned", TUNED)):
            theirs = ndcg(peer_rankings(folder, **options), related)
            print(f"nDCG@10, scikit-learn {name:9} {theirs:.4f}   ratio {ours / theirs:.2f}")
    print(f"--method counts, largest difference from quanteda: {largest_error(data):.1e}")


if __name__ == "__main__":
    main()
