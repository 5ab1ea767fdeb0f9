import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from companion.engine import BadLine, advise, read_game, review, state, write_game
from tests.mangling import spliced, with_odd_value

GAMES = sorted((Path(__file__).parent.parent / "fixtures" / "games").glob("*.jsonl"))


@st.composite
def damaged_games(draw):
    lines = draw(st.sampled_from(GAMES)).read_text(encoding="utf-8").splitlines()
    at = draw(st.just(0) | st.integers(0, len(lines) - 1))
    changed = draw(
        with_odd_value(json.loads(lines[at])).map(lambda value: [json.dumps(value)])
        | spliced(lines[at].encode()).map(lambda line: [line.decode(errors="replace")])
        | st.lists(st.sampled_from(lines), max_size=2)
    )
    return [*lines[:at], *changed, *lines[at + 1 :][: draw(st.sampled_from([0, 2, None]))]]


@given(damaged_games())
def test_a_damaged_file_is_refused_in_a_sentence_or_can_be_shown_and_stored(lines):
    try:
        game = read_game(lines)
    except BadLine as refusal:
        assert len(str(refusal).encode()) < 500
        return
    json.dumps([state(game), review(game), advise(game)], ensure_ascii=False, allow_nan=False).encode()
    if game.over or not game.position.has_secret:
        assert state(read_game(write_game(game).splitlines())) == state(game)
