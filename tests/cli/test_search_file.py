"""`find-curves --save` loses no curve, of an earlier search or of its own."""

import signal

import pytest
from click.testing import CliRunner
from process_support import running, wait_for

import oefec
from oefec import GF, cli, find_curves
from oefec.curves.files import curves_at
from oefec.explore.curves import Search


def search(line, path):
    return CliRunner().invoke(cli.main, ["find-curves", *line.split(), "--save", str(path)])


@pytest.mark.parametrize(
    "first",
    [
        "2^14-3 13",
        "2^29-3 7",
        "31 6",
        "2 35",
        "2 67 --subfield-degree 67",
        "1861 --weak supersingular",
    ],
)
def test_a_file_grows_with_its_own_search_and_refuses_others(first, tmp_path, monkeypatch):
    path = tmp_path / "found.json"
    assert search(f"{first} --count 2", path).exit_code == 0
    earlier = curves_at(path)
    assert search(f"{first} --count 3", path).exit_code == 0
    assert (curves_at(path)[:2], len(curves_at(path))) == (earlier, 3)
    text = path.read_text()
    with monkeypatch.context() as patch:
        patch.setattr(Search, "run", None)  # no work
        for other in f"{first} --count 2", f"{first} --count 3 --seed 1", "103 3 --count 3":
            result = search(other, path)
            assert (result.exit_code, path.read_text()) == (1, text)
            assert "--overwrite" in result.output
    assert search("103 3 --overwrite", path).exit_code == 0
    assert curves_at(path) == find_curves(GF(103, 3))


def test_other_files_are_refused(tmp_path):
    path = tmp_path / "file.json"
    for write in lambda: oefec.curve("p-192").save(path), lambda: path.write_text("notes"):
        write()
        text = path.read_text()
        assert "--overwrite" in search("101 3", path).output
        assert path.read_text() == text


def test_a_search_that_ends_short_is_saved(tmp_path):
    result = search("211 5 --count 999", tmp_path / "found.json")
    saved = curves_at(tmp_path / "found.json")
    assert result.exit_code == 1
    assert f"only {len(saved)} of all" in result.output
    assert saved == find_curves(GF(211, 5), len(saved))


def test_a_search_that_stops_early_keeps_the_later_curves(tmp_path, monkeypatch):
    path, expected = tmp_path / "found.json", find_curves(GF(2**29 - 3, 7), 5)
    oefec.save_curves(expected[3:], path, "mine")

    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "run", interrupted)
    monkeypatch.setattr(Search, "found", lambda _: expected[:2])
    assert search("2^29-3 7 --count 5", path).exit_code == 1
    assert curves_at(path) == [*expected[:2], *expected[3:]]
    assert oefec.load_curve(path, "mine-1") == expected[3]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_search_is_saved(number, tmp_path):
    path, log = tmp_path / "found.json", tmp_path / "search.json"
    line = f"-m oefec find-curves 2^29-3 7 --count 99999 --save {path} --checkpoint {log}"
    with running(*line.split()) as process:
        wait_for(lambda: log.exists() and log.read_text().count("\n") > 5)
        process.send_signal(number)
        assert "Saved the curves found so far" in process.communicate()[1]
    saved = curves_at(path)
    assert saved == find_curves(GF(2**29 - 3, 7), max(1, len(saved)))
