import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from keyset import KeysetError
from stages.fetch import Source, fetch_source

SHA256 = hashlib.sha256(b"corpus").hexdigest()


@pytest.fixture
def server(tmp_path):
    served = tmp_path / "served"
    served.mkdir()
    (served / "good").write_bytes(b"corpus")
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
    with pytest.raises(KeysetError, match=f"{message}.*fetch.mirror"):
        fetch(tmp_path, f"{server}/{name}")
    assert not list((tmp_path / "raw").iterdir())
