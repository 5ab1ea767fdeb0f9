import pytest

from testbed.servers import running


@pytest.fixture
def site(tmp_path):
    with running(tmp_path) as site:
        yield site


@pytest.fixture
def host(site):
    return site.local()
