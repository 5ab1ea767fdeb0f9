from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.table.evening import Evening

ROOT = Path(__file__).parent.parent

# The same examples on every run. `--hypothesis-profile long` searches for new ones.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=5000)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def fixtures():
    return ROOT / "tests" / "fixtures"


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the measuring data in ../shared, which is not part of the project")
    return folder


@pytest.fixture
def evening(tmp_path, caplog):
    evening = Evening(tmp_path / "data")
    yield evening
    evening.table.close()
    # The table logs a fault and plays on, so a test must look for one that it didn't ask for.
    assert [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
