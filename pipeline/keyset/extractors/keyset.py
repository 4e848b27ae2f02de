"""`keyset`, the default: `fast`, joined by a network that also reads a sentence encoder's word states."""

from keyset.extractors.fast import Fast


class Keyset(Fast):
    english_model = "keyset"
