import pytest

from companion.table import Table
from testbed.breadboard import Breadboard


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path / "data") as table:
        yield table


@pytest.fixture
def board():
    return Breadboard()


@pytest.fixture
def hardware(table, board):
    with board.hardware(table) as hardware:
        yield hardware
