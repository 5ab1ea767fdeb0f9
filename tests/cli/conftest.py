import pytest

from testbed.servers import Command


@pytest.fixture
def companion():
    commands = []

    def run(*arguments, **options):
        commands.append(Command(*arguments, **options))
        return commands[-1]

    yield run
    for command in commands:
        command.kill()
