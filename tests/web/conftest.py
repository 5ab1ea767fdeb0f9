import pytest

from tests.web.servers import Command, running


@pytest.fixture
def site(tmp_path):
    with running(tmp_path) as site:
        yield site


@pytest.fixture
def host(site):
    return site.local()


@pytest.fixture
def companion():
    commands = []

    def run(*arguments, **options):
        commands.append(Command(*arguments, **options))
        return commands[-1]

    yield run
    for command in commands:
        command.kill()
