"""Where the Trends stages keep their data."""

from pathlib import Path

TRENDS = Path("data/trends")
SURVEY = TRENDS / "survey.json"
