"""Where the package keeps the agent that `dvc repro ship_setmatch` trained."""

from pathlib import Path

SHIPPED = Path(__file__).parent / "shipped"
