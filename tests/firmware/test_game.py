"""The unchanged firmware, against the real host code and table."""

import random

import pytest

from testbed.console.hands import (
    DIM,
    GOLD,
    GREEN,
    RED,
    WAITING,
    console_health,
    flashes,
    host,
    let_run,
    linked,
    pile,
    press,
    reports,
    strip,
    tones,
    touch,
)
from testbed.waiting import comes_true, eventually
from tests.hardware.games import enrol, flip, party, story, tag_of

pytestmark = pytest.mark.slow

GONE_S = 0.75  # after this long with no tag, the firmware takes the reader to be clear


def noisy(seed):
    """Spoils every third piece that crosses the cable: a bit flipped, a part lost, or rubbish added."""
    chance, pieces = random.Random(seed), iter(range(10**9))

    def spoil(data):
        if next(pieces) % 3 or not data:
            return data
        at = chance.randrange(len(data))
        flipped = bytes([data[at] ^ 1 << chance.randrange(8)])
        return data[:at] + chance.choice([flipped + data[at + 1 :], b"", chance.randbytes(300) + data[at:]])

    return spoil


def test_a_game_is_played_on_buttons_and_tags_through_noise_a_cut_and_a_reset(table, pico):
    def play(move, expected):
        # A report that can't get through in time is dropped on purpose, and then the player does it again.
        for _ in range(5):
            assert linked(hardware)
            press(pico, move) if move.islower() else touch(pico, tag_of(move))
            if comes_true(lambda: story(table) == expected, 3):
                return
        raise AssertionError(f"{story(table)} should be {expected}")

    party(table)
    with host(table, pico.port) as hardware:
        enrol(hardware, "2C", "5D", "9S", "JH", "3C")
        let_run(pico, GONE_S)
        pico.upstream, pico.downstream = noisy(1), noisy(2)
        play("2C", "2C")
        play("higher", "2C higher")
        assert eventually(lambda: strip(pico) == pile(1))
        pico.strip.clear()
        play("5D", "2C higher 5D")
        assert eventually(lambda: flashes(pico.strip, GREEN) == 1 and strip(pico) == pile(2))

        pico.unplug()
        assert eventually(lambda: not console_health(hardware).working)
        press(pico, "lower")
        touch(pico, tag_of("3C"))
        pico.plug_in()
        play("higher", "2C higher 5D higher")
        play("9S", "2C higher 5D higher 9S")

        pico.reset()
        assert eventually(lambda: WAITING in strip(pico) or strip(pico) == pile(3))
        let_run(pico, GONE_S)
        assert eventually(lambda: strip(pico) == pile(3))
        play("higher", "2C higher 5D higher 9S higher")
        play("JH", "2C higher 5D higher 9S higher JH")
        play("pass", "2C higher 5D higher 9S higher JH pass")
        assert eventually(lambda: tones(pico.buzzer)[-2:] == [880, 660])
        play("higher", "2C higher 5D higher 9S higher JH pass higher")

        assert eventually(lambda: strip(pico) == pile(4))
        pico.strip.clear()
        pico.buzzer.clear()
        play("3C", "2C higher 5D higher 9S higher JH pass higher 3C")
        assert eventually(lambda: flashes(pico.strip, RED) > 0 and strip(pico) == pile(1))

    assert flashes(pico.strip, RED) == tones(pico.buzzer).count(440) == table.state()["players"][1]["owed"] == 4
    assert (pico.buzzer[-1][1], table.state()["held"]) == (0, [])


def test_the_strip_shows_the_ladder_and_undo_must_be_held(table, pico):
    table.start({"mode": "gauntlet", "players": ["Ana"]})
    flip(table, "2C")
    with host(table, pico.port) as hardware:
        assert linked(hardware)
        let_run(pico, 0.05)
        for card in ("5D", "9S", "JH"):
            press(pico, "higher")
            assert eventually(lambda: table.state()["call"])
            flip(table, card)
        assert eventually(lambda: strip(pico) == (GOLD,) * 8 + (DIM,) * 8)

        press(pico, "undo")
        press(pico, "pass")
        assert eventually(lambda: story(table).endswith("JH bank"))
        press(pico, "undo", seconds=1.8)
        assert eventually(lambda: story(table).endswith("JH"))
    assert reports(pico, "press") == ["higher", "higher", "higher", "pass", "undo"]


def test_a_tag_left_lying_counts_once_through_flicker_a_reader_fault_and_a_reset(table, pico):
    with host(table, pico.port) as hardware:
        assert linked(hardware)
        let_run(pico, GONE_S)
        for tag in ("04a1b2c3d4e5f6", None, "04a1b2c3d4e5f6", "0badcafe", "04a1b2c3d4e5f6"):
            pico.reader.tag = tag
            let_run(pico, 0)

        pico.reader.connected = False
        assert eventually(lambda: not hardware.status()["reader"])
        pico.reader.power_up()
        pico.reader.connected = True
        assert eventually(lambda: hardware.status()["reader"])
        pico.reset()
        let_run(pico, GONE_S)
        assert reports(pico, "tag") == ["04a1b2c3d4e5f6", "0badcafe"]

        pico.reader.tag = None
        let_run(pico, GONE_S)
        touch(pico, "04a1b2c3d4e5f6")
        assert eventually(lambda: len(reports(pico, "tag")) == 3)


def test_a_tag_spoilt_on_the_readers_wire_is_never_taken_for_another(table, pico):
    answers = iter([lambda answer: answer.replace(b"\xca\xfe", b"\xca\xff"), lambda answer: b"\x00\xff\x09" + answer])
    with host(table, pico.port) as hardware:
        assert linked(hardware)
        let_run(pico, GONE_S)
        pico.reader.spoil = lambda answer: next(answers, bytes)(answer) if b"\xca\xfe" in answer else answer
        pico.reader.tag = "0badcafe"
        assert eventually(lambda: reports(pico, "tag"))
    assert reports(pico, "tag") == ["0badcafe"]
