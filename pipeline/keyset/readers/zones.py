"""Time zones, as people write them beside a time."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser

from keyset.errors import KeysetError

_HOURS = {
    **{"UTC": 0, "UT": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3},
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "HST": -10},
    **{"AEST": 10, "AEDT": 11, "ACST": 9.5, "ACDT": 10.5, "AWST": 8, "NZST": 12, "NZDT": 13, "AKST": -9, "AKDT": -8},
    **{"JST": 9, "KST": 9, "SGT": 8, "HKT": 8, "MYT": 8, "PHT": 8, "WIB": 7, "ICT": 7, "PKT": 5, "MSK": 3},
    **{"BRT": -3, "BRST": -2, "ART": -3, "COT": -5, "PET": -5, "SAST": 2, "WAT": 1, "CAT": 2, "EAT": 3},
}
# These stand for summer and winter time alike.
_REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
_OF_SEVERAL_ZONES = "IST"  # India, Ireland and Israel
_CLOCK = re.compile(r"\d:\d\d|\d ?[AP]M\b|(?=(?:UTC|GMT)\b)", re.IGNORECASE)
_DOTTED = re.compile(r"\b([AP])\. ?M\b\.?|(?<=\d)([AP])\.M\b\.?", re.IGNORECASE)
_BRACKETED_OFFSET = re.compile(r"\(([+-][\d:]+)\)")
_COMMENT = re.compile(r"(?<=[+-]\d{4}) \(.*\)$|(?<=[+-]\d\d:\d\d) \(.*\)$")
_ZONE = re.compile(
    r"[([]?(?<![a-z])(?P<name>[a-z]+/[a-z_/-]+|[a-z]{1,5}(?![a-z]))"
    r"(?: ?(?P<sign>[+-]) ?(?P<hours>\d\d?)(?:[:.]?(?P<minutes>\d\d))?(?![\d.]))?[])]?",
    re.IGNORECASE,
)
_WORDS = parser.parserinfo()
_WORD_KINDS = (_WORDS.month, _WORDS.weekday, _WORDS.ampm)


def time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise KeysetError(f"--timezone {name!r} is not a time zone. Use a name such as Europe/London.") from None


def split_zone(text: str) -> tuple[str, tzinfo | str | None]:
    """The text without its zone, and that zone's offset or name.

    dateutil would read UTC-4 the POSIX way, as four hours ahead, and a name by this machine's own zone.
    """
    text = _COMMENT.sub("", _BRACKETED_OFFSET.sub(r"\1", _DOTTED.sub(r"\1\2M", text)))
    clock = _CLOCK.search(text)
    for found in _ZONE.finditer(text, clock.start() if clock else len(text)):
        name = found["name"]
        if _WORDS.jump(name) or any(kind(name) is not None for kind in _WORD_KINDS):
            continue
        rest = f"{text[: found.start()]} {text[found.end() :]}".strip()
        if not found["sign"]:
            return rest, name if "/" in name else name.upper()
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        return rest, timezone(-offset if found["sign"] == "-" else offset)
    return text, None


def named_zone(name: str, moment: datetime, own: tzinfo) -> tzinfo | None:
    """The user's `own` zone comes first: CST is also China's. None if the name is not known."""
    for local in (moment, moment.replace(fold=1)):
        theirs = own.tzname(local) or ""
        if name == theirs or (name not in _HOURS and name == re.sub("[SD]T$", "T", theirs)):
            return timezone(own.utcoffset(local) or timedelta())
    if name in _REGIONS or "/" in name:
        try:
            return ZoneInfo(_REGIONS.get(name, name))
        except (ZoneInfoNotFoundError, OSError):
            raise ValueError(f"{name} is not a time zone") from None
    return timezone(timedelta(hours=_HOURS[name])) if name in _HOURS else None


def may_be_own(name: str, own: tzinfo) -> bool:
    """Most of the world's zones have a local name that the zone database does not record, such as NPT in Nepal."""
    return name != _OF_SEVERAL_ZONES and str(own) != "UTC"
