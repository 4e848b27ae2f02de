import re

import pytest

from keyset import Extractor
from keyset.text.cleanup import clean
from keyset.text.languages import language

ENGLISH = language("en")


@pytest.fixture(scope="module")
def fast():
    return Extractor("fast")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<p class='a'>Tidal <b>power</b></p><script>var x</script><!-- note -->", "Tidal power"),
        ("R&amp;D at caf&eacute;s &#8211; x &lt; y", "R&D at cafés x y"),
        (
            "+++\ntitle = 'a'\n+++\nSee [the **map**](img/map.png) and `ls -l`\n~~~\ncode\n~~~\nend",
            "See the map and end",
        ),
        ('We use $k$-means~\\cite{a,b} on $x_i$, \\textbf{G\\"odel} said', "We use k-means on Gödel said"),
        ("It costs $5 or $6 a day", "It costs 5 or 6 a day"),
        ("\x1b[1;31mred\x1b[0m alert", "red alert"),
        ("e\ufb03cient \ufb01lters, co\u00adoperation", "efficient filters cooperation"),
        ("a photo-\nvoltaic cell has long-\nterm value", "a photovoltaic cell has long-term value"),
        ("© 2020 Elsevier Ltd. Coral reefs are dying.", "Coral reefs are dying"),
        ("Reefs die. Copyright © 2018 John Wiley & Sons, Ltd.", "Reefs die"),
        ("Reefs die. (C) 2015 The Authors. Published by Elsevier B.V. All rights reserved.", "Reefs die"),
        ("Aims: Reefs die. Materials and Methods: We dive. RESULTS Fish left.", "Reefs die We dive Fish left"),
        (
            "The results are in. Design matters. Copyright law is old.",
            "The results are in Design matters Copyright law is old",
        ),
        ("[upbeat music] hello (laughs) [inaudible 00:12] friends", "hello friends"),
        ("Ask @desk or ann@example.org at https://example.org/a", "Ask or at"),
    ],
)
def test_what_remains(text, words):
    assert " ".join(re.findall(r"\w[\w&-]*", clean(text, ENGLISH).text)) == words


@pytest.mark.parametrize(
    ("text", "phrase", "written"),
    [
        ("<h1>News</h1><p>AT&amp;T sold its <em>fibre</em> network.</p>", "AT&T", "AT&amp;T"),
        ("<h1>News</h1><p>AT&amp;T sold its <em>fibre</em> network.</p>", "fibre network", "fibre</em> network"),
        ("\x1b[32mThe water \ufb01lters\x1b[0m failed.", "water filters", "water \ufb01lters"),
        (
            "The report blames severe soil contami-\nnation for it.",
            "severe soil contamination",
            "severe soil contami-\nnation",
        ),
    ],
)
def test_spans_point_into_the_user_s_text(fast, text, phrase, written):
    spans = {each.text: each.spans for each in fast.extract(text)[0]}
    assert [text[start:end] for start, end in spans[phrase]] == [written]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The clinic treats hepatitis B. Nurses give the injections.", {"hepatitis B", "Nurses"}),
        ("The swab grew S. aureus within a day.", {"S. aureus"}),
        ("The prize went to Maria K. Okafor of St. Louis.", {"Maria K. Okafor", "St. Louis"}),
        ("Rents are rising in the U.S. Mortgage rates fell.", {"Mortgage rates"}),
        ("The bill passed the U.S. Senate on a voice vote.", {"U.S. Senate"}),
        ("Alzheimer's disease strains Norway's hospitals.", {"Alzheimer's disease", "Norway"}),
        ("WHO guidelines cover US hospitals.", {"WHO guidelines", "US hospitals"}),
    ],
)
def test_stops_and_capitals(fast, text, wanted):
    assert wanted <= {each.text for each in fast.extract(text)[0]}


@pytest.mark.parametrize(
    "pair",
    [
        "city cities",
        "tax taxes",
        "virus viruses",
        "movie movies",
        "CNN CNNs",
        "mouse mice",
        "analysis analyses",
        "case cases",
    ],
)
def test_true_variants_share_a_key(pair):
    assert len(set(map(ENGLISH.key, pair.split()))) == 1


@pytest.mark.parametrize(
    "pair", ["university universe", "human humane", "new news", "organ organic", "economic economics"]
)
def test_look_alikes_do_not(pair):
    assert len(set(map(ENGLISH.key, pair.split()))) == 2
