from collections import Counter

import pytest

from keyset.readers.documents import DocumentOptions, document_files, read_documents


@pytest.fixture
def write(tmp_path):
    def write_file(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write_file


@pytest.fixture
def skipped():
    return Counter()


@pytest.fixture
def read():
    def ids_and_texts(*paths, **options):
        documents = read_documents(document_files(paths), DocumentOptions(**options))
        return [(document.id, document.text) for document in documents]

    return ids_and_texts
