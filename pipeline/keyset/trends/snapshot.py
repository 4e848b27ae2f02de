"""Save Google's trending feed, which lists only current items, so that a history builds up."""

from datetime import UTC, datetime
from pathlib import Path
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from pydantic import Field, NonNegativeFloat, NonNegativeInt

from keyset.errors import KeysetError, require
from keyset.settings import Settings
from keyset.storage import atomic

_LARGEST_FEED = 10_000_000


class SnapshotSettings(Settings):
    """Retries wait `first_wait` seconds, and twice as long each time."""

    country: str | None = Field(None, pattern="^[A-Za-z]{2}(-[A-Za-z0-9]{1,3})?$")
    url: str = "https://trends.google.com/trending/rss"
    folder: Path = Path("archive/snapshots")
    cron: str = "*/10 * * * *"  # the feed lists ten trends, and a busy hour starts more than that
    retries: NonNegativeInt = 5
    first_wait: NonNegativeFloat = 15


class FeedUnavailable(KeysetError):
    """A failure that may pass: 429, 5xx, a damaged answer or no connection."""


def save_snapshot(settings: SnapshotSettings, now: datetime) -> Path:
    if not settings.country:
        raise KeysetError("No country is set. Set trends_snapshot.country in params.yaml, or pass -p country=GB.")
    country = settings.country.upper()
    content = _download(settings.url, country)
    try:
        is_feed = fromstring(content).tag == "rss"
    except (ParseError, DefusedXmlException, LookupError, ValueError):  # the last two: an unknown encoding
        is_feed = False
    if not is_feed:
        raise KeysetError(f"{settings.url} did not answer with an RSS feed, so nothing was saved.")
    path = settings.folder / country / f"{now.astimezone(UTC):%Y-%m-%dT%H%M%S}Z.xml"
    with atomic(path) as scratch:
        scratch.write_bytes(content)
    return path


def _download(url: str, country: str) -> bytes:
    httpx = require("httpx", extra="pipeline")
    content = bytearray()
    try:
        with httpx.stream("GET", url, params={"geo": country}, timeout=30, follow_redirects=True) as response:
            if not response.is_success:
                passing = response.status_code == 429 or response.is_server_error
                raise (FeedUnavailable if passing else KeysetError)(
                    f"{url} answered {response.status_code} for {country}."
                )
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > _LARGEST_FEED:
                    raise KeysetError(f"{url} sent more than {_LARGEST_FEED:,} bytes, which is no trending feed.")
    except httpx.TransportError as error:
        raise FeedUnavailable(f"{url} could not be reached ({type(error).__name__}).") from error
    except httpx.DecodingError as error:
        raise FeedUnavailable(f"{url} sent a compressed answer that is damaged, so nothing was saved.") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise KeysetError(f"{url} could not be fetched: {error}") from error
    return bytes(content)
