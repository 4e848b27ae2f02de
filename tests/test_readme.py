"""The README's table repeats the reports, and must agree with them."""

import re

REPORTED_AS = {
    "`keyset` †": "`keyset` †",
    "`fast` †": "`fast` †",
    "SetMatch, as published": "setmatch, published",
    "`setmatch`, our repair of SetMatch": "`setmatch`",
    "JointGL": "`jointgl`",
    "KeyBERT, given noun phrases": "`keybert-np`",
    "KeyBERT": "`keybert`",
    "YAKE": "`yake`",
    "RAKE": "`rake`",
}


def rows(path):
    """Of every table in the file, each as {column: cell}."""
    tables = re.findall(r"(?m)(?:^\|.*\n)+", path.read_text(encoding="utf-8"))
    grids = [[[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()] for table in tables]
    return [dict(zip(header, row, strict=True)) for header, _, *body in grids for row in body]


def test_the_mean_f1_is_the_reported_one(root):
    reported = {row["Method"]: row["Mean"].split()[0] for row in rows(root / "reports/results.md") if "Mean" in row}
    shown = {row["Method"]: row["Mean F1"] for row in rows(root / "README.md") if "Mean F1" in row}
    assert shown == {name: reported[key] for name, key in REPORTED_AS.items()}
