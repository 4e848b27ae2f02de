import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from keyset import KeysetError
from stages.fetch import FetchSettings, Source, fetch_source

SHA256 = hashlib.sha256(b"corpus").hexdigest()


@pytest.fixture
def server(tmp_path):
    served = tmp_path / "served"
    served.mkdir()
    (served / "good").write_bytes(b"corpus")
    (served / "é 1.txt").write_bytes(b"corpus")
    (served / "changed").write_bytes(b"other")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def fetch(tmp_path, url):
    fetch_source("data.bin", Source(url=url, sha256=SHA256), tmp_path / "mirror", tmp_path / "raw")
    return (tmp_path / "raw/data.bin").read_bytes()


def mirror(tmp_path, content):
    (tmp_path / "mirror").mkdir()
    (tmp_path / "mirror/data.bin").write_bytes(content)


def test_download(tmp_path, server):
    assert fetch(tmp_path, f"{server}/good") == b"corpus"


def test_the_mirror_comes_first(tmp_path, server):
    mirror(tmp_path, b"corpus")
    assert fetch(tmp_path, f"{server}/absent") == b"corpus"


def test_a_bad_copy_in_the_mirror(tmp_path, server):
    mirror(tmp_path, b"damaged")
    with pytest.raises(KeysetError, match="Replace it"):
        fetch(tmp_path, f"{server}/good")


@pytest.mark.parametrize(("name", "message"), [("changed", "pinned sha256"), ("absent", "could not be downloaded")])
def test_a_failed_download_says_what_to_do(tmp_path, server, name, message):
    with pytest.raises(KeysetError, match=f"{message}.*Put a copy"):
        fetch(tmp_path, f"{server}/{name}")
    assert not list((tmp_path / "raw").iterdir())


def test_a_folder_holds_what_its_registry_lists(tmp_path, server):
    registry, folder = tmp_path / "registry.txt", tmp_path / "raw/stories"
    registry.write_text(f'"é 1.txt" {SHA256}\n"good" {SHA256}\n', encoding="utf-8")
    fetch_source("stories", Source(url=f"{server}/", registry=registry), None, folder.parent)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"é 1.txt": b"corpus", "good": b"corpus"}

    registry.write_text(f'"good" {SHA256}\n')
    fetch_source("stories", Source(registry=registry), None, folder.parent)  # what is there needs no URL
    assert [path.name for path in folder.iterdir()] == ["good"]


def test_the_mirror_comes_from_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("KEYSET_MIRROR", str(tmp_path))
    assert FetchSettings(sources={}).mirror_folder == tmp_path
    assert FetchSettings(sources={}, mirror=tmp_path / "own").mirror_folder == tmp_path / "own"
    monkeypatch.delenv("KEYSET_MIRROR")
    assert FetchSettings(sources={}).mirror_folder is None
