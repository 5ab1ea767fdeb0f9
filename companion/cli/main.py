"""The `companion` command."""

from __future__ import annotations

import io
import sys
from importlib import import_module

import click

COMMANDS = ("serve", "demo", "wall", "read", "watch", "listen", "record", "replay", "deck", "print", "doctor")


class LazyCommands(click.Group):
    """Imports only the command that runs, since a Pi takes seconds to load OpenCV."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"companion.cli.commands.{cmd_name}").command
        return command


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="higher-or-lower-companion")
def main() -> None:
    """Referee Higher or Lower at a real card table."""
    # A name in any script must not stop a terminal that can't show it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
