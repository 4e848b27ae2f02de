"""KeyGames (Saxena et al., 2020), with a sentence encoder in place of fastText."""

from collections.abc import Iterable, Sequence

from keyset.encoders.onnx import MINILM, OnnxEncoder
from keyset.extractors.base import Method, Runtime, by_score
from keyset.records import Candidate, Keyphrase
from keyset.setmatch.keygames import play, priors
from keyset.settings import Settings
from keyset.text.patterns import chunks, group_by_stem
from keyset.text.tagger import lexicon_tags
from keyset.text.tokens import tokenize

_MAX_WORDS = 5
_SHORTEST_WORD = 3


class KeyGamesSettings(Settings):
    model: str = MINILM


def players_and_topics(text: str) -> tuple[list[Candidate], list[Candidate]]:
    """Noun chunks less very short words at their ends, where a lone word must be a name; and the title's chunks.

    The first sentence that has a chunk stands for the title.
    """
    tokens = tokenize(text)
    tags = lexicon_tags(tokens)
    ranges = chunks(tokens, tags)
    if not ranges:
        return [], []
    title_end = next(stop for _, stop in tokens.sentences if stop > ranges[0][0])
    players = []
    for first, stop in ranges:
        if long := [at for at in range(first, stop) if len(tokens.words[at]) >= _SHORTEST_WORD]:
            length = long[-1] + 1 - long[0]
            if length <= _MAX_WORDS and (length > 1 or tags[long[0]] == "P"):
                players.append((long[0], long[-1] + 1))
    return group_by_stem(tokens, players), group_by_stem(tokens, [each for each in ranges if each[0] < title_end])


class KeyGames(Method):
    """A phrase scores the sum, over 50 rounds, of its share of the move "keyphrase"."""

    settings_type = KeyGamesSettings

    def __init__(self, settings: KeyGamesSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self._encoder = OnnxEncoder(settings.model, device=runtime.device, threads=runtime.threads)

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        games = [players_and_topics(text) for text in texts]
        vectors = self._encoder.embed([each.text for players, topics in games for each in (*players, *topics)])
        rankings: list[Iterable[Keyphrase]] = []
        for text, (players, topics) in zip(texts, games, strict=True):
            own, vectors = vectors[: len(players)], vectors[len(players) :]
            topical, vectors = vectors[: len(topics)], vectors[len(topics) :]
            scores = play(own, priors(own, topical, [each.positions for each in players])) if players else ()
            rankings.append(by_score(players, scores, text))
        return rankings
