from itertools import combinations

import pytest

from keyset.bulk.timing import Timing
from keyset.cli import speed_figure
from keyset.cli.app import main
from keyset.cli.speed_report import Measured


def run(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(["benchmark", *map(str, arguments)])
    return ended.value.code


def row_of(output, method):
    return next(line for line in output.splitlines() if line.startswith(f"| `{method}`")).strip("|").split("|")


def test_a_labelled_table_gets_speed_memory_f1_and_a_figure(tmp_path, capsys):
    table = tmp_path / "labelled.csv"
    table.write_text("text,keyphrases\nThe oil spill reached the beach.,oil spill;beach\n")
    assert run(table, "--method", "fast", "--method", "tfidf", "--output", tmp_path / "out") == 0
    _, rate, memory, f1, ratio, _ = (cell.strip() for cell in row_of(capsys.readouterr().out, "tfidf"))
    assert (f1, ratio) == ("100.0", "1.00")
    assert float(rate.replace(",", "")) > 0 < float(memory)
    assert "† Supervised" in (tmp_path / "out/speed.md").read_text()
    assert (tmp_path / "out/speed.png").read_bytes().startswith(b"\x89PNG")


def test_plain_text_has_no_f1(tmp_path, capsys):
    (tmp_path / "note.txt").write_text("The oil spill reached the beach.")
    assert run(tmp_path / "note.txt", "--method", "tfidf") == 0
    assert row_of(capsys.readouterr().out, "tfidf")[3].strip() == ""


def test_nothing_to_time(tmp_path, capsys):
    (tmp_path / "note.txt").write_text(" ")
    assert run(tmp_path / "note.txt") == 1
    assert "no text" in capsys.readouterr().err


def test_speed_and_cores_used_are_medians_of_the_runs():
    runs = [Timing(seconds, cpu_seconds, 1, [["oil"]] * 8, {}) for seconds, cpu_seconds in [(1, 2), (2, 3), (8, 8)]]
    measured = Measured.of("tfidf", runs, None)
    assert (measured.rate, measured.cores_used) == (4, 1.5)


def test_the_labels_of_methods_that_tie_do_not_collide(tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr(speed_figure, "save", lambda figure, _: drawn.append(figure))
    rates = {"jointgl": 48, "keygames": 50, "keybert-np": 50, "tfidf": 900}
    rows = [Measured(method, [rate], 1, 1, 26.3, {}) for method, rate in rates.items()]
    speed_figure.draw_speed({"A tie": rows}, tmp_path / "speed.png")
    boxes = [label.get_window_extent() for label in drawn[0].axes[0].texts]
    assert len(boxes) == len(rates)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
