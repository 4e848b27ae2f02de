"""The speech in subtitles and meeting transcripts: WebVTT, SubRip and SubViewer."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import webvtt

from keyset.errors import KeysetError
from keyset.readers.files import warn, whole_text

# Timings and tags take several times the room of the words.
_MAX_FILE_CHARACTERS = 10_000_000
_ROLLING_LINES = 4
_NOT_SPEECH = re.compile(r"\{\\[^{}]*\}|\[[^][]*\]|[♪♫]|\([A-Z ]+\)|^\([^()]*\)$", re.MULTILINE)
_TURN = re.compile(r"^(?:>>+|[-–—])\s*")
_LABEL = re.compile(r"([^:.!?]{1,60}(?:\.[^:.!?]{1,30})?):(?:\s+|$)")


def subtitle_text(path: Path, kind: str, encoding: str | None) -> str:
    """One speaker's cues run on as one paragraph, so that a phrase may span two of them."""
    content = whole_text(path, encoding, _MAX_FILE_CHARACTERS).strip()
    # A line of spaces ends a cue, except as its first line, where automatic captions keep one.
    lines = [
        line.rstrip()
        for before, line in pairwise(["", *content.split("\n")])
        if not (line.isspace() and "-->" in before)
    ]
    try:
        cues = webvtt.from_buffer(lines, format=kind.removeprefix(".")).captions if content else []
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError, ValueError) as error:
        raise KeysetError(f"{path} cannot be read as {kind} subtitles: {error}.") from None
    if (unread := len(re.findall(r"\d\s*-->\s*\d", content)) - len(cues)) > 0:
        warn(f"Left out {unread:,} of the cues of {path}: their number or timing is malformed.")
    spoken = [(cue.voice, _lines(cue.text)) for cue in cues]
    speakers = _speakers([lines for _, lines in spoken if lines])
    paragraphs: list[list[str]] = [[]]
    speaker = None
    for voice, line in _without_rolling_repeats(spoken):
        line, turns = _TURN.subn("", line)
        if (label := _LABEL.match(line)) and label[1] in speakers:
            voice, line = label[1], line[label.end() :]
        if turns or (voice and voice != speaker):
            paragraphs.append([])
        speaker = voice or speaker
        paragraphs[-1] += line.split()
    return "\n\n".join(map(" ".join, filter(None, paragraphs)))


def _lines(text: str) -> list[str]:
    return [line for each in _NOT_SPEECH.sub(" ", html.unescape(text)).splitlines() if (line := " ".join(each.split()))]


def _speakers(cues: Sequence[list[str]]) -> set[str]:
    """A meeting names the speaker in most cues. Elsewhere a name is in capitals or recurs, unlike `Note: ...`."""
    labels = Counter(found[1] for lines in cues for line in lines if (found := _LABEL.match(_TURN.sub("", line))))
    if labels.total() > max(1, len(cues) / 2):
        return set(labels)
    return {label for label, times in labels.items() if label.isupper() or (times > 1 and label.istitle())}


def _without_rolling_repeats(cues: Sequence[tuple[str | None, list[str]]]) -> Iterator[tuple[str | None, str]]:
    """Live captions open with the last lines of the cue before, the very last of which may since have grown."""
    last_voice, last = None, list[str]()
    for voice, lines in cues:
        text = "\n".join(lines)
        tails = ("\n".join(last[at:]) for at in range(len(last) if voice == last_voice else 0))
        repeat = next((tail for tail in tails if f"{text} ".startswith((f"{tail} ", f"{tail}\n"))), "")
        yield from ((voice, line.strip()) for line in text[len(repeat) :].splitlines())
        if lines:
            last_voice, last = voice, lines[-_ROLLING_LINES:]
