import sys

import pytest

from testbed.console.pico import MICROPYTHON, Pico
from tests.hardware.conftest import table  # noqa: F401


@pytest.fixture
def micropython():
    if MICROPYTHON is None or sys.platform == "win32":
        pytest.skip("needs a pty, and MicroPython: micromamba create -y -p .mpy -c conda-forge micropython=1.29")


@pytest.fixture
def pico(tmp_path, micropython):
    with Pico(tmp_path) as pico:
        yield pico
    assert not pico.crashed
