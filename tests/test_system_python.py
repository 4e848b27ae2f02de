"""Debian 12's own Python, 3.11.2, has faults in `re` that later releases of 3.11 lack."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from keyset import Extractor

SYSTEM = Path("/usr/bin/python3")
METHODS = ("fast", "tfidf")
TEXT = (
    "Dr. O'Neil's state-of-the-art heat pumps cost $1,200.50 in the U.S. - see https://example.org/a-b. C++ re-\nuse."
)
PROGRAM = """
import json, sys
from keyset import Extractor
print(json.dumps([[each.text for each in Extractor(name).extract(sys.argv[1])[0]] for name in sys.argv[2:]]))
"""


def test_it_extracts_the_same_phrases():
    if not SYSTEM.exists():
        pytest.skip(f"{SYSTEM} is absent")
    tag = subprocess.check_output([SYSTEM, "-c", "import sys; print(sys.implementation.cache_tag)"], text=True).strip()
    if tag != sys.implementation.cache_tag:
        pytest.skip(f"{SYSTEM} cannot load this environment's compiled libraries")
    standard = Path(os.__file__).parent
    paths = [each for each in sys.path if "site-packages" in each or not Path(each).is_relative_to(standard)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    found = json.loads(subprocess.check_output([SYSTEM, "-c", PROGRAM, TEXT, *METHODS], env=environment))
    assert all(found)
    assert found == [[each.text for each in Extractor(name).extract(TEXT)[0]] for name in METHODS]
