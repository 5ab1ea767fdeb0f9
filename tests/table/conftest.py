import pytest

from tests.table.evening import Evening


@pytest.fixture
def evening(tmp_path, caplog):
    evening = Evening(tmp_path / "data")
    yield evening
    evening.table.close()
    # The table logs a fault and plays on, so a test must look for one that it didn't ask for.
    assert [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
