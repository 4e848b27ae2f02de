from textblob.en import lexicon as brills
from wordfreq import get_frequency_dict

from keyset.text.frequency import frequencies
from keyset.text.lexicon import PENN, lexicon


def test_frequencies_are_those_that_wordfreq_reads():
    assert frequencies() == get_frequency_dict("en")


def test_the_lexicon_is_the_one_that_textblob_reads():
    brills.load()
    assert lexicon() == {word: PENN.get(tag, "X") for word, tag in dict.items(brills)}
