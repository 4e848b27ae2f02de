import pytest

from keyset.cli.app import main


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
    _, rate, memory, f1, ratio = (cell.strip() for cell in row_of(capsys.readouterr().out, "tfidf"))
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
