"""Strategy B1: the phrases that a T5 model writes for each short block of a text."""

import sys
from collections.abc import Sequence
from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from keyset.encoders.onnx import load_tokenizer
from keyset.errors import require
from keyset.settings import Settings
from keyset.text.tokens import tokenize

_PIECES_PER_BATCH = {"cpu": 2048, "cuda": 16_384}


class GeneratorSettings(Settings):
    model: str = "google/flan-t5-small"
    prompt: str = Field(default="Generate keywords for this sentence: {text}", pattern=r"\{text\}")
    separator: str = Field(default=",", min_length=1)
    block_pieces: int = Field(default=64, ge=2)
    beams: PositiveInt = 2
    repetition_penalty: PositiveFloat = 1.0
    max_output_pieces: PositiveInt = 14


def pack(sizes: Sequence[int], limit: int) -> list[tuple[int, int]]:
    """Cut a sequence into runs whose sizes sum to less than `limit`. An item that is too large stands alone."""
    runs = []
    first = total = 0
    for at, size in enumerate(sizes):
        if at > first and total + size >= limit:
            runs.append((first, at))
            first, total = at, 0
        total += size
    return [*runs, (first, len(sizes))] if sizes else []


def split_output(output: str, separator: str, *, finished: bool) -> list[str]:
    """An output that ran into the length limit ends in a broken phrase, which is dropped."""
    parts = output.split(separator)
    return [phrase for part in (parts if finished else parts[:-1]) if (phrase := " ".join(part.split()).strip(" ."))]


class Generator:
    def __init__(self, settings: GeneratorSettings) -> None:
        require("torch", extra="pipeline")
        transformers = require("transformers", extra="pipeline")
        from keyset.encoders.transformer import best_device, load_pretrained

        self.settings = settings
        self._device = best_device()
        self._tokenizer = load_tokenizer(settings.model)
        self._network = load_pretrained(transformers.AutoModelForSeq2SeqLM, settings.model).to(self._device)

    def propose(self, texts: Sequence[str], level: Literal["document", "sentence"]) -> list[list[str]]:
        """In text order. The level changes nothing: a sentence is simply a short text."""
        blocks = [self._blocks(text) for text in texts]
        phrases = self._generate(list(dict.fromkeys(block for each in blocks for block in each)))
        return [[phrase for block in each for phrase in phrases[block]] for each in blocks]

    def _blocks(self, text: str) -> list[str]:
        """Whole sentences where they fit, and runs of words where one is too long."""
        parts = [part for sentence in tokenize(text).sentence_texts() for part in self._packed(sentence.split())]
        return self._packed(parts)

    def _packed(self, parts: list[str]) -> list[str]:
        sizes = [len(each.ids) for each in self._tokenizer.encode_batch_fast(parts, add_special_tokens=False)]
        return [" ".join(parts[first:stop]) for first, stop in pack(sizes, self.settings.block_pieces)]

    def _generate(self, blocks: list[str]) -> dict[str, list[str]]:
        import torch
        from tqdm import tqdm

        from keyset.encoders.transformer import WINDOW, length_sorted

        settings, config = self.settings, self._network.config
        prompts = self._tokenizer.encode_batch_fast([settings.prompt.replace("{text}", block) for block in blocks])
        rows = [torch.tensor(each.ids[:WINDOW]) for each in prompts]
        batches = list(length_sorted([len(row) for row in rows], _PIECES_PER_BATCH[self._device]))
        phrases = {}
        for batch in tqdm(batches, desc="Generating", unit="batch", file=sys.stderr, mininterval=5, delay=5):
            ids = torch.nn.utils.rnn.pad_sequence([rows[at] for at in batch], True, config.pad_token_id)
            outputs = self._network.generate(
                input_ids=ids.to(self._device),
                attention_mask=(ids != config.pad_token_id).to(self._device),
                num_beams=settings.beams,
                repetition_penalty=settings.repetition_penalty,
                max_new_tokens=settings.max_output_pieces,
            )
            for at, output in zip(batch, outputs.tolist(), strict=True):
                finished = config.eos_token_id in output
                phrases[blocks[at]] = split_output(
                    self._tokenizer.decode(output), settings.separator, finished=finished
                )
        return phrases
