import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from flows.snapshot import trends_snapshot
from keyset.errors import KeysetError
from keyset.readers.searches import SearchOptions, read_searches

FEED = b"""<?xml version="1.0"?><rss xmlns:ht="urn:trends" version="2.0"><channel><item><title>ferry strike</title>
<ht:approx_traffic>5,000+</ht:approx_traffic><pubDate>Mon, 4 Mar 2024 09:00:00 +0000</pubDate></item></channel></rss>"""


@pytest.fixture
def feed():
    """A server on loopback that gives `answers` in turn."""
    state = SimpleNamespace(answers=[], requests=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, *headers = state.answers[len(state.requests)]
            state.requests.append(self.path)
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}/rss"
        yield state
        server.shutdown()


def test_a_busy_feed_is_retried_and_its_snapshot_can_be_read(project, feed):
    feed.answers = [(429, b""), (503, b""), (200, FEED)]
    path = trends_snapshot(country="gb", url=feed.url)
    assert feed.requests == ["/rss?geo=GB"] * 3
    assert path.read_bytes() == FEED
    searches = read_searches(project / "archive/snapshots/GB", SearchOptions(), Counter())
    assert [(search.query, search.weight) for search in searches] == [("ferry strike", 5000)]


@pytest.mark.parametrize(
    ("country", "answers", "message"),
    [
        ("GB", [(500, b"")] * 3, "answered 500"),
        ("GB", [(404, b"")], "answered 404"),
        ("GB", [(200, b"<html>Please agree to cookies")], "not answer with an RSS feed"),
        ("GB", [(200, b"not gzip", ("Content-Encoding", "gzip"))] * 3, "damaged"),
        ("GB", [(200, b'<?xml version="1.0" encoding="x-none"?><rss/>')], "not answer with an RSS feed"),
        (None, [], "No country is set"),
        ("Great Britain", [], "country"),
    ],
)
def test_a_failure_saves_nothing(project, feed, country, answers, message):
    feed.answers = answers
    with pytest.raises(KeysetError, match=message):
        trends_snapshot(country=country, url=feed.url)
    assert len(feed.requests) == len(answers)
    assert not (project / "archive").exists()
