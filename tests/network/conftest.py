import pytest

from tests.network.bar import Bar


@pytest.fixture
def bar(tmp_path, caplog):
    with Bar(tmp_path) as bar:
        yield bar
    assert [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
