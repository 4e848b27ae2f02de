import csv
import json
from types import SimpleNamespace

import pandas as pd
import pytest
from scipy.stats import fisher_exact

import keyset
from keyset.cli.app import main
from keyset.corpus.groups import Labels
from tests.browser import browse

RISING, FALLING, STEADY = "It is on deep learning.", "It is on expert systems.", "It is about gene therapy."
# The later years are larger, so a steady topic grows in number and not in share.
ROWS = [
    (year, f"{RISING if number < size * step / 4 else FALLING} {STEADY * (number % 2)}")
    for step, (year, size) in enumerate({2018: 8, 2019: 16, 2020: 24, 2021: 32, 2022: 40}.items())
    for number in range(size)
]
YEARS, TEXTS = map(list, zip(*ROWS, strict=True))


@pytest.fixture
def topics(tmp_path, capsys):
    def run(*options, rows=ROWS):
        with (table := tmp_path / "in.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("Year", "text", "id"), *((*row, f"d{n}")[:3] for n, row in enumerate(rows))])
        folder = tmp_path / "out"
        with pytest.raises(SystemExit) as ending:
            main(["topics", str(table), "--output", str(folder), "--method", "rake", "--jobs", "1", *options])
        tables = {path.stem: pd.read_csv(path, keep_default_na=False) for path in folder.glob("*.csv")}
        return SimpleNamespace(status=ending.value.code, messages=capsys.readouterr().err, folder=folder, **tables)

    return run


def test_the_files_agree_and_trends_allow_for_group_size(topics):
    run = topics("--by", "year")
    assert sorted(path.name for path in run.folder.iterdir()) == [
        *("documents.csv", "groups.csv", "topics.csv", "topics.html")
    ]
    assert (list(run.topics)[:3], list(run.documents)) == (["topic", "documents", "variants"], ["id", "topic"])
    found = run.topics.set_index("topic")
    assert found["trend"].to_dict() == {"deep learning": "rising", "expert systems": "falling", "gene therapy": ""}
    assert found["documents"].to_dict() == run.documents["topic"].value_counts().to_dict()
    assert found["documents"].to_dict() == run.groups.groupby("topic")["documents"].sum().to_dict()
    first = run.groups.iloc[0]
    assert (first["group"], first["topic"], first["distinctive"]) == (2018, "expert systems", True)
    assert first["p"] == pytest.approx(fisher_exact([[8, 0], [32, 80]], alternative="greater").pvalue)
    assert not hasattr(topics(), "groups")


def test_the_library_gives_a_tidy_frame(tmp_path):
    frame = keyset.topics(pd.Series([*TEXTS, None]), method="rake")
    assert dict(zip(frame["topic"], frame["documents"], strict=True))["gene therapy"] == 60
    frame = keyset.topics(TEXTS, by=YEARS, method="rake")
    shares = frame.pivot(index="group", columns="topic", values="share")
    assert shares["deep learning"].to_dict() == {2018: 0, 2019: 0.25, 2020: 0.5, 2021: 0.75, 2022: 1}
    frame.to_parquet(tmp_path / "frame.parquet")
    for by in (None, []):
        assert list(keyset.topics([], by, method="rake"))[:3] == ["topic", "documents", "variants"]


@pytest.mark.parametrize(("by", "message"), [([2020], "has 1 values"), ("year", "a value for each text")])
def test_groups_that_do_not_fit_the_texts_are_refused(by, message):
    with pytest.raises(keyset.KeysetError, match=message):
        keyset.topics(TEXTS, by=by)


def test_the_default_method_on_the_sample(root):
    texts = [json.loads(line)["text"] for line in (root / "data/sample/news.jsonl").read_text().splitlines()]
    frame = keyset.topics(texts + texts[:1])
    assert frame["documents"].min() >= 2 and len(frame) >= 3


@pytest.mark.parametrize(
    ("values", "names", "dated"),
    [
        (["2020.0", "2019", ""], ["2019", "2020", "(none)"], 2),
        (["2021-03-30T23:00:00-05:00", "2022-04-02"], ["2021-03", "2022-04"], 2),
        (["2024-03-04", "2024-03-09", "2024-06-02"], ["2024-03-03", "2024-06-02"], 2),
        (["03/04/2021", "25/04/2021"], ["2021-04-03", "2021-04-25"], 2),
        (["10", "9", "9"], ["9", "10"], 0),
        (["sport", "May", "2020"], ["2020", "May", "sport"], 0),
    ],
)
def test_years_and_dates_become_periods(values, names, dated):
    labels = Labels()
    for value in values:
        labels.add(value)
    groups = labels.groups("when")
    assert (groups.names, groups.dated.sum()) == (names, dated)


@pytest.mark.parametrize(
    ("options", "rows", "message"),
    [
        (["--by", "decade"], ROWS, "decade"),
        (["--by", "Year"], [("03/04/2021", RISING), ("05/04/2021", RISING)], "day or the month first"),
        (["--language", "xx"], ROWS, "The language must be auto or one of"),
        (["--weights", "."], ROWS, "--weights is for"),
        ([], [(2020, "and the")], "No topic was found"),
    ],
)
def test_bad_input_gets_a_message_and_no_report(topics, options, rows, message):
    run = topics(*options, rows=rows)
    assert (run.status, list(run.folder.glob("[!.]*"))) == (1, [])
    assert message in run.messages


def test_a_file_of_the_users_is_never_replaced(topics, tmp_path):
    (mine := tmp_path / "out/groups.csv").parent.mkdir()
    mine.write_text("mine")
    assert (topics().status, mine.read_text()) == (1, "mine")


@pytest.mark.parametrize("width", [375, 1200])
def test_the_page_in_a_browser(topics, width):
    hostile = ("<img src=x>", f"</script><img src=x> \x1b[2J {STEADY} " + "w" * 150, "=1+1")
    run = topics("--by", "Year", rows=[hostile, *ROWS])
    assert run.documents["id"][0] == "'=1+1"
    assert "\x1b" not in (run.folder / "topics.html").read_text()
    page = browse(run.folder / "topics.html", width, typed="THERAPY")
    assert page.headings == ["Topics of 121 documents", "Leading topics", "Over time", "By Year", "All topics"]
    assert page.rows == ["gene therapy"]
    assert "<img src=x>" in page.text
    assert (page.overflows, page.loaded) == (False, [])
