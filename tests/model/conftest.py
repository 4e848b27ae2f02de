import json

import pytest

from keyset import Extractor


@pytest.fixture(scope="session")
def sample(root):
    files = (root / f"data/sample/{name}.jsonl" for name in ("news", "papers"))
    return [json.loads(line) for file in files for line in file.read_text().splitlines()]


@pytest.fixture(scope="session")
def fast():
    return Extractor("fast")
