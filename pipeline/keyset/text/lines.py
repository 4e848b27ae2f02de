"""Tell a line break that ends a thought from one that only wraps a paragraph."""

from itertools import pairwise

_NARROWEST_WRAP = 30


def hard_breaks(text: str) -> list[int]:
    """The offsets of the lines that do not continue the line before."""
    raw_lines = text.splitlines(keepends=True)
    if len(raw_lines) < 2:
        return []
    lines = [line.strip() for line in raw_lines]
    # A list of headlines starts every line with a capital; wrapped prose does not.
    wrapped = any(len(line) >= _NARROWEST_WRAP and after[:1].islower() for line, after in pairwise(lines))
    breaks = []
    offset = 0
    for number, (line, after) in enumerate(pairwise(lines)):
        offset += len(raw_lines[number])
        if not (wrapped and line and after) or line.startswith("#"):
            breaks.append(offset)
            continue
        # A wrapped line ends because the next word did not fit.
        width = max(map(len, lines[max(0, number - 1) : number + 3]))
        filled = (len(line) + 1 + len(after.split(maxsplit=1)[0])) / width
        if filled < (0.5 if after[0].islower() else 0.9) or (number == 0 and not after[0].islower() and filled < 1):
            breaks.append(offset)
    return breaks
