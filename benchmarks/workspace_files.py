"""A workspace of any size, cut from a corpus."""

import lzma
from itertools import islice, zip_longest


def make_workspace(folder, corpus, files, characters):
    """Write Markdown files of about this length, from every source in turn. Gives their paths."""
    sources = [_pieces(source, characters) for source in sorted(corpus.glob("*.xz"))]
    pieces = (piece for row in zip_longest(*sources) for piece in row if piece)
    paths = []
    for number, lines in enumerate(islice(pieces, files)):
        path = folder / f"{number // 100}" / f"{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        title = " ".join(lines[0].split()[:5])
        path.write_text(f"# {title}\n\n" + "\n".join(lines), "utf-8")
        paths.append(path)
    return paths


def _pieces(source, characters):
    lines, length = [], 0
    with lzma.open(source, "rt", encoding="utf-8") as text:
        for line in filter(str.strip, text):
            lines.append(line)
            length += len(line)
            if length >= characters:
                yield lines
                lines, length = [], 0
