import re
from pathlib import Path

import click
import pytest

from companion.cli.settings import Settings, load_settings
from companion.vision.sources import CameraSettings

EXAMPLE = Path(__file__).parents[2] / "deploy" / "settings.toml"


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "settings.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(None, tmp_path)

    return load


def test_with_no_file_the_defaults_work(tmp_path):
    assert load_settings(None, tmp_path / "new").camera.capture == CameraSettings()


def test_the_example_gives_every_setting_at_its_default(load):
    settings = load(re.sub(r"^# (\w+ =)", r"\1", EXAMPLE.read_text(), flags=re.MULTILINE))
    assert settings.model_dump() == Settings().model_dump()
    assert all(section.model_fields_set == set(type(section).model_fields) for _, section in settings)


def test_a_file_saved_by_notepad_reads_the_same(load):
    settings = load("\ufeff[gpio]\r\npass = 26\r\nundo = false\r\n[camera]\r\nsource = 1\r\n")
    assert (settings.gpio.pins["pass"], "undo" in settings.gpio.pins, settings.camera.source) == (26, False, "1")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("[gpio]\nbuzer = 4", "there is no setting gpio.buzer. Did you mean gpio.buzzer?"),
        ("buzzer = 4", "there is no setting buzzer. Did you mean gpio.buzzer?"),
        ("[GPIO]", "there is no setting GPIO. Did you mean gpio?"),
        ("[console]\nspeed = 9600", "there is no setting console.speed. There are console.port."),
        ("[gpio]\nundo = 17", "gpio uses GPIO 17 for both green and undo."),
        ("[gpio]\npass = 40", "gpio.pass should be a GPIO number from 2 to 27, or false if not fitted."),
        ("[gpio]\nred = true", "gpio.red should be a GPIO number"),
        ("[gpio]\nbuzzer_kind = 'loud'", "gpio.buzzer_kind should be 'active' or 'passive'."),
        ("[server]\nport = 99999", "server.port should be less than or equal to 65535."),
        ("camera = 'pi'", "camera should be a section, headed [camera]."),
        ("[camera]\nsource = pi", "isn't valid TOML: Invalid value (at line 2"),
        ("[camera]".encode("utf-16"), "isn't UTF-8"),
        pytest.param("#" * 70_000, "too large", id="huge"),
    ],
)
def test_what_is_wrong_is_named(load, content, complaint):
    with pytest.raises(click.ClickException, match=re.escape(complaint)):
        load(content)
