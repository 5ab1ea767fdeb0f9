import json

import pytest
from click.testing import CliRunner

from companion.cli.commands.replay import command
from companion.cli.main import main

SETUP = '{"mode": "party", "players": ["Zoë", "李雷"]}'
LINES = [SETUP, '{"do": "flip", "card": "10H"}', '{"do": "call", "call": "lower"}', '{"do": "flip", "card": "JS"}']


def replay(*files):
    result = CliRunner().invoke(command, ["--json", *map(str, files)], catch_exceptions=False)
    return result, [json.loads(line) for line in result.stdout.splitlines()]


def narrowed(found, expected):
    """What was found, with only the fields that are expected, and odds to four places."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: narrowed(found[key], expected[key]) for key in expected if key in found}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(narrowed, found, expected))
    return round(found, 4) if isinstance(found, float) else found


def assert_replays_as_expected(folder):
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert set(expected) == {path.name for path in folder.glob("*.jsonl")}
    _, states = replay(*(folder / name for name in expected))
    assert narrowed(dict(zip(expected, states, strict=True)), expected) == expected


def test_the_projects_worked_games(fixtures):
    assert_replays_as_expected(fixtures / "games")


def test_objects_as_they_were_posted_replay_the_same(tmp_path):
    posted = [json.loads(line) | {"id": f"tap {seq}", "seq": seq} for seq, line in enumerate(LINES)]
    posted[0]["table"] = {"calls": "safe"}
    (tmp_path / "posted.jsonl").write_text("\n".join(map(json.dumps, posted)), encoding="utf-8")
    (tmp_path / "plain.jsonl").write_text("\n".join(LINES), encoding="utf-8")
    result, (found, expected) = replay(tmp_path / "posted.jsonl", tmp_path / "plain.jsonl")
    assert (result.exit_code, found) == (0, expected)


def test_the_shared_worked_games(shared):
    assert_replays_as_expected(shared / "games")


@pytest.mark.parametrize(
    "data",
    [
        "\r\n".join(LINES).encode("utf-8-sig"),
        "\r\n".join(LINES).encode("utf-16"),
        "\r".join(LINES).encode(),
        ("\n" + "\n  \n".join(LINES) + "\n\n").encode(),
        "\n".join(LINES).replace("10H", "th").replace("JS", "js").replace("ë", "e\u0308").encode(),
    ],
    ids=["notepad", "powershell", "carriage returns", "empty lines", "as typed"],
)
def test_a_file_as_people_save_it_replays_the_same(tmp_path, data):
    (tmp_path / "clean").write_text("\n".join(LINES), encoding="utf-8")
    (tmp_path / "saved").write_bytes(data)
    result, (clean, saved) = replay(tmp_path / "clean", tmp_path / "saved")
    assert (result.exit_code, saved["players"][0]["owed"]) == (0, 1)
    assert saved == clean


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (None, 1, "can't be read"),
        (b"", 1, "empty"),
        (b" " * (16 * 2**20 + 1), 1, "16 MiB at most"),
        ('\n{"mode": "party", "players": ["Zoë", "Ben"]}'.encode("cp1252"), 2, "not UTF-8"),
        (b'{"mode": "gauntlet", "players": ["Ana"], "deck": "stamps"}', 1, "no built-in deck"),
        (f'{SETUP}\n\n{{"do": "pass"}}'.encode(), 3, "A card must be showing first"),
    ],
    ids=["missing", "empty", "huge", "legacy encoding", "unknown deck", "illegal"],
)
def test_a_bad_file_is_named_with_its_cause_and_the_others_still_run(tmp_path, data, line, cause):
    (tmp_path / "good").write_text(SETUP, encoding="utf-8")
    if data is not None:
        (tmp_path / "bad").write_bytes(data)
    result, (bad, good) = replay(tmp_path / "bad", tmp_path / "good")
    assert (result.exit_code, bad["line"], good["turn"]) == (1, line, "Zoë")
    assert cause in bad["error"]
    assert f"bad, line {line}: " in result.stderr


def test_a_built_in_deck_is_played_by_its_name(tmp_path):
    (tmp_path / "game").write_text(
        '{"mode": "gauntlet", "players": ["A"], "deck": "countries"}\n{"do":"flip","card":"m3"}'
    )
    _, (shown,) = replay(tmp_path / "game")
    assert (shown["showing"], shown["cards_left"], len(shown["deck"]["cards"])) == ("M3", 99, 100)


def test_without_json_it_prints_a_summary(fixtures):
    result = CliRunner().invoke(command, [str(fixtures / "games" / "tournament-with-a-draw-and-a-leaver.jsonl")])
    assert "tournament. Ana wins." in result.stdout
    assert "Cy: bankroll 110, wager 0, unbanked 0, score 0, out" in result.stdout


def test_a_terminal_without_unicode_still_gets_the_summary(tmp_path):
    (tmp_path / "game.jsonl").write_text("\n".join(LINES), encoding="utf-8")
    result = CliRunner(charset="cp1252").invoke(main, ["replay", str(tmp_path / "game.jsonl")], catch_exceptions=False)
    assert "Zoë: drinks 1" in result.output
    assert "??: drinks 0" in result.output
