import json
import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import soxr
from click.testing import CliRunner

from companion.cli.main import main
from companion.voice import listener, microphones, spotter
from companion.voice.listener import Soundtrack, TableMicrophone
from companion.voice.spectrum import RATE
from companion.voice.spotter import Spotter
from testbed.waiting import eventually

pytestmark = pytest.mark.slow

SPOKEN = ["higher", "lower", "higher", "lower", "lower", "higher", "lower", "lower", "higher"]


@pytest.fixture(scope="module")
def track(fixtures):
    return soundfile.read(fixtures / "clips" / "plain.ogg", dtype="float32")[0]


def listen(path, *more):
    return CliRunner().invoke(main, ["listen", "--json", *more, str(path)])


@pytest.mark.parametrize(
    ("name", "rate", "channels", "gain"),
    [
        ("plain.wav", 16_000, 1, 1),
        ("loud.FLAC", 44_100, 2, 3),
        ("quiet.wav", 48_000, 1, 0.05),
        ("no-ending", 22_050, 1, 1),
    ],
)
def test_each_call_is_printed_once_however_the_file_was_saved(tmp_path, track, name, rate, channels, gain):
    sound = np.tile(soxr.resample(track, RATE, rate)[:, None] * gain, channels).clip(-1, 1)
    soundfile.write(tmp_path / name, sound, rate, format="FLAC" if "FLAC" in name else "WAV")
    lines = [json.loads(line) for line in listen(tmp_path / name).output.splitlines()]
    assert [line["call"] for line in lines] == SPOKEN
    assert all(0.5 < line["confidence"] <= 1 and 0 < line["t"] < len(track) / RATE for line in lines)


@pytest.mark.parametrize("also", [[], ["equal", "pass", "bank"]])
def test_other_words_are_printed_when_asked_for_but_not_from_the_middle_of_a_sentence(fixtures, also):
    printed = listen(fixtures / "clips" / "words.ogg", *(f"--also={word}" for word in also)).output
    assert [json.loads(line)["call"] for line in printed.splitlines()] == ["higher", "lower", *also]


def test_the_result_does_not_depend_on_how_the_sound_is_cut_up(track):
    in_pieces, cuts = Spotter(), np.sort(np.random.default_rng(0).integers(0, len(track), 300))
    assert [each for piece in np.split(track, cuts) for each in in_pieces.hear(piece)] == Spotter().hear(track)


def test_silence_noise_and_the_buzzer_are_no_calls():
    buzzer = np.sign(np.sin(np.arange(RATE) * 2 * np.pi * 440 / RATE)) / 2
    noise = np.random.default_rng(0).normal(0, 0.1, 5 * RATE)
    assert Spotter().hear(np.concatenate([np.zeros(RATE), buzzer, noise, buzzer]).astype(np.float32)) == []


def test_the_careful_net_rests_until_a_word_may_have_ended(track, monkeypatch):
    net = spotter.onnxruntime.InferenceSession
    shown, run = [], net.run
    monkeypatch.setattr(net, "run", lambda *given: shown.extend(given[2]) or run(*given))
    Spotter().hear(track)
    assert len(SPOKEN) <= shown.count("power") < shown.count("bands") / 2


@pytest.mark.parametrize(
    ("content", "why"), [(None, "No such file"), (b"", "not a WAV"), (b"RIFF, but no more", "not a WAV")]
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, why):
    if content is not None:
        (tmp_path / "calls.wav").write_bytes(content)
    result = listen(tmp_path / "calls.wav")
    assert (result.exit_code, "calls.wav" in result.output, why in result.output) == (1, True, True)


def test_listening_leaves_onnxruntimes_telemetry_off(tmp_path, fixtures):
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-m", "companion", "listen", fixtures / "clips" / "words.ogg"]
    subprocess.run(command, env=environment | {"TMPDIR": str(tmp_path), "HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.iterdir()) == []  # telemetry keeps its session and its device's id there


def send(microphone, sound):
    microphone.take_sound((sound * 32767).astype("<i2").tobytes(), RATE)


def test_a_browser_that_falls_silent_is_reported_and_comes_back(track):
    heard = []
    microphone = TableMicrophone("phone", heard.append)
    assert eventually(lambda: microphone.health().message.code == "microphone_silent")
    send(microphone, track)
    assert eventually(lambda: heard == SPOKEN)
    assert microphone.health().working
    microphone.close()


def test_a_muted_microphone_is_reported_until_it_sends_sound(track, monkeypatch):
    monkeypatch.setattr(microphones, "GONE_AFTER_SECONDS", 60)
    microphone = TableMicrophone("phone", print)
    send(microphone, np.zeros(4 * RATE))
    assert eventually(lambda: microphone.health().message.code == "microphone_muted")
    assert not microphone.health().working
    send(microphone, track[: 4 * RATE])
    assert eventually(lambda: microphone.health().working)
    microphone.close()


def test_a_call_is_shown_but_not_reported_while_the_announcer_speaks(track):
    heard = []
    microphone = TableMicrophone("phone", heard.append)
    microphone.ignore(60)
    send(microphone, track[: 5 * RATE])
    assert eventually(lambda: microphone.hearing().call) == "higher"
    microphone.close()
    assert heard == []


def test_a_videos_sound_waits_for_its_picture_and_never_hurries_after_it(fixtures, track, monkeypatch):
    now, heard = [0.0], []
    clock = SimpleNamespace(monotonic=lambda: now[0], sleep=lambda seconds: now.append(now.pop() + seconds))
    monkeypatch.setattr(listener, "time", clock)
    soundtrack = Soundtrack(fixtures / "clips" / "plain.ogg", lambda call: heard.append((call, now[0])))
    spoken = Spotter().hear(track)[:2]
    for began in (0, 1000):  # the second game starts the video again
        now[0] = began
        for frame in range(int(10 * spoken[-1].at) + 3):
            soundtrack.follow(frame / 10)
            now[0] += 30 * (frame == 5)  # the machine is busy
    soundtrack.close()
    assert heard == [(call, pytest.approx(late + at, abs=0.4)) for late in (30, 1030) for call, _, at in spoken]
