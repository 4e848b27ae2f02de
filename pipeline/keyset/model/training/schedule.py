"""The network's size and how it is trained."""

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from keyset.settings import Settings


class Schedule(Settings):
    """`vector_dropout` hides a word's whole vector, so that the network learns from its other traits too."""

    width: PositiveInt = 64
    span_width: PositiveInt = 32
    hidden: PositiveInt = 32
    epochs: PositiveInt = 11
    learning_rate: PositiveFloat = 4e-3
    weight_decay: NonNegativeFloat = 0.1
    dropout: float = Field(default=0.15, ge=0, lt=1)
    vector_dropout: float = Field(default=0.2, ge=0, lt=1)
    chunk_weight: NonNegativeFloat = 0.03
    seed: int = 0
