import pytest
from gpiozero import LED

from companion.hardware import GpioSettings, TableHardware
from companion.hardware.gpio import Gpio
from companion.table import Table
from testbed.breadboard import Breadboard
from testbed.waiting import eventually
from tests.hardware.games import flip, party, story


def call(table, call, card):
    table.act({"do": "call", "call": call})
    flip(table, card)


@pytest.mark.slow
def test_a_party_game_is_played_on_the_buttons_and_shown_on_the_lights(table, board, hardware):
    party(table, "2C")
    for card in ("5D", "9S", "JH"):
        board.forget()
        board.press("higher")
        flip(table, card)
        assert eventually(lambda: board.pulses("green") == 1 and not board.is_on("green"))
        assert board.pulses("red") == 0

    board.forget()
    board.press("pass")
    assert eventually(lambda: board.pulses("buzzer") == 2 and board.pulses("green") == board.pulses("red") == 1)
    board.press("lower")
    board.hold("undo", until=lambda: table.state()["call"] is None)
    board.press("higher")
    assert story(table) == "2C higher 5D higher 9S higher JH pass higher"

    assert eventually(lambda: not board.is_on("red"))
    board.wires["red"].clear_states()
    board.wires["green"].clear_states()
    flip(table, "3C")
    assert eventually(lambda: board.pulses("red") == 4 and not board.is_on("red"))
    assert board.pulses("green") == 0
    assert table.state()["players"][1]["owed"] == 4


@pytest.mark.slow
def test_a_right_call_is_silent_and_a_miss_buzzes_once_for_each_drink(table, board, hardware):
    party(table, "2C")
    call(table, "higher", "9S")
    assert eventually(lambda: board.pulses("green") == 1)
    assert board.pulses("buzzer") == 0
    call(table, "higher", "3C")
    assert eventually(lambda: board.pulses("buzzer") == board.pulses("red") == 2)


def test_the_buttons_alone_play_a_casino_hand_with_the_last_wager(table, board, hardware):
    table.start({"mode": "gauntlet", "players": ["Ana"]})
    flip(table, "2C")
    table.act({"do": "wager", "points": 30})
    for card in ("9S", "KH"):
        board.press("higher")
        flip(table, card)
        board.press("pass")
    assert story(table) == "2C 30 higher 9S bank 30 higher KH bank"
    assert table.state()["players"][0]["bankroll"] == 160


def test_a_bouncing_button_counts_once(table, board, hardware):
    hardware.command({"do": "try", "part": "buttons"})
    wire = board.wires["higher"]
    for _ in range(2):
        board.ticks.now += 0.5
        for edge in [wire.drive_low, wire.drive_high, wire.drive_low]:
            edge()
            board.ticks.now += 0.004
        board.ticks.now += 0.2
        for edge in [wire.drive_high, wire.drive_low, wire.drive_high]:
            edge()
            board.ticks.now += 0.004
    assert hardware.status()["trial"] == {"pressed": ["higher", "higher"]}


def test_a_knock_on_undo_takes_nothing_back(table, board, hardware):
    party(table, "2C")
    board.press("undo")
    board.press("higher")
    assert story(table) == "2C higher"


def test_a_refused_press_changes_nothing_and_says_so(table, board, hardware):
    party(table, "2C")
    board.press("pass")
    assert eventually(lambda: board.pulses("buzzer") == 2)
    assert (story(table), board.pulses("green"), board.pulses("red")) == ("2C", 0, 0)


@pytest.mark.slow
def test_a_passive_buzzer_plays_the_cues_tone(table):
    board = Breadboard(buzzer_kind="passive")
    with board.hardware(table):
        party(table, "9S")
        call(table, "higher", "3C")
        assert eventually(lambda: [state.state for state in board.wires["buzzer"].states][-2:] == [0.5, 0])
        assert board.wires["buzzer"].frequency == 440


@pytest.mark.slow
def test_muting_keeps_the_lights_and_lasts_over_a_restart(tmp_path):
    with Table(tmp_path) as table, Breadboard().hardware(table) as hardware:
        assert hardware.command({"do": "mute", "muted": True})["muted"] is True
    board = Breadboard()
    with Table(tmp_path) as table, board.hardware(table) as hardware:
        party(table, "9S")
        call(table, "higher", "3C")
        assert eventually(lambda: board.pulses("red") == 1 and not board.is_on("red"))
        assert (hardware.status()["muted"], board.pulses("buzzer")) == (True, 0)


def test_the_buzzer_is_off_after_an_exit_in_mid_cue(table, board):
    with pytest.raises(RuntimeError), board.hardware(table) as hardware:
        hardware.command({"do": "try", "part": "buzzer"})
        assert eventually(lambda: board.pulses("buzzer") > 0)
        raise RuntimeError
    assert not board.is_on("buzzer")
    LED(board.settings.buzzer, pin_factory=board).close()  # and the pin is free


def test_parts_that_are_not_fitted_are_left_out(table):
    board = Breadboard(buzzer=False, green=False, undo=False)
    with board.hardware(table):
        party(table, "9S")
        board.press("higher")
        flip(table, "3C")
        assert eventually(lambda: board.pulses("red") == 1)


def test_pins_that_are_busy_are_reported_and_taken_when_they_come_free(board):
    rival = LED(board.settings.buzzer, pin_factory=board)
    presses = []
    gpio = Gpio(board.settings, lambda: board, presses.append, retry_s=0.01)
    gpio.start(30)
    assert not gpio.health().working
    assert "GPIO22 is already in use" in str(gpio.health().message)
    rival.close()
    assert eventually(lambda: gpio.health().working)
    board.press("lower")
    gpio.close()
    assert presses == ["lower"]


def test_without_pins_or_a_console_the_table_says_so_and_plays_on(table):
    with TableHardware(
        table, gpio=GpioSettings(enabled=False), serial="auto", list_ports=list, patience_s=30
    ) as hardware:
        party(table, "9S")
        call(table, "higher", "3C")
        health = {part.part: part.to_json() for part in hardware.health()}
    assert table.state()["players"][0]["owed"] == 1
    assert "switched off" in health["gpio"]["message"]
    assert "No USB console" in health["console"]["message"]
