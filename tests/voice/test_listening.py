import json
import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr
from click.testing import CliRunner

from companion.cli.main import main
from companion.voice.listener import TableMicrophone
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
    spotter, cuts = Spotter(), np.sort(np.random.default_rng(0).integers(0, len(track), 300))
    assert [each for piece in np.split(track, cuts) for each in spotter.hear(piece)] == Spotter().hear(track)


def test_silence_noise_and_the_buzzer_are_no_calls():
    buzzer = np.sign(np.sin(np.arange(RATE) * 2 * np.pi * 440 / RATE)) / 2
    noise = np.random.default_rng(0).normal(0, 0.1, 5 * RATE)
    assert Spotter().hear(np.concatenate([np.zeros(RATE), buzzer, noise, buzzer]).astype(np.float32)) == []


@pytest.mark.parametrize(
    ("content", "why"), [(None, "No such file"), (b"", "not a WAV"), (b"RIFF, but no more", "not a WAV")]
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, why):
    if content is not None:
        (tmp_path / "calls.wav").write_bytes(content)
    result = listen(tmp_path / "calls.wav")
    assert (result.exit_code, "calls.wav" in result.output, why in result.output) == (1, True, True)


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


def test_the_announcer_is_not_listened_to(track):
    heard = []
    microphone = TableMicrophone("phone", heard.append)
    microphone.ignore(60)
    send(microphone, track)
    assert eventually(lambda: microphone.hearing().level or not microphone.health().working)
    assert eventually(lambda: not microphone.health().working)
    assert heard == []
    microphone.close()


# ALSA plays the file to the real PortAudio as a microphone would, though as fast as it is asked.
ALSA = 'pcm.!default {{ type file; slave.pcm null; file /dev/null; infile "{}"; format raw }}'
LISTENER = """
import sys, time
from companion.voice import microphones
from companion.voice.listener import TableMicrophone
microphones.MOST_WAITING = 400
microphone = TableMicrophone("machine", lambda call: print(call, flush=True))
while microphone.health().working:
    time.sleep(0.05)
print(microphone.health().message.code, flush=True)
sys.stdin.read()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs ALSA")
def test_a_microphone_on_the_machine_is_heard_as_soon_as_it_is_plugged_in(tmp_path, track):
    try:
        import sounddevice  # noqa: F401
    except OSError:
        pytest.skip("needs PortAudio: apt install libportaudio2")
    settings, raw = tmp_path / "alsa.conf", tmp_path / "sound.raw"
    settings.write_text("pcm.absent { type hw; card 9 }")
    soxr.resample(track, RATE, 44_100).astype("<f4").tofile(raw)
    environment = os.environ | {"ALSA_CONFIG_PATH": str(settings)}
    with subprocess.Popen(
        [sys.executable, "-c", LISTENER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as listener:
        try:
            assert listener.stdout.readline() == "no_microphone\n"
            settings.write_text("pcm.null { type null }\n" + ALSA.format(raw))
            assert [listener.stdout.readline().strip() for _ in range(3)] == SPOKEN[:3]
        finally:
            listener.kill()
