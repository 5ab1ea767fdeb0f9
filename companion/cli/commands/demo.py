"""`companion demo`: the real table, with a recording for a camera and made-up players."""

from __future__ import annotations

from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion import vision
from companion.cli import terminal
from companion.cli.camera_listener import CameraListener
from companion.cli.demo_players import DemoPlayers
from companion.cli.hosting import StopRequest, open_folder, serve, take_ports
from companion.cli.settings import PORT, PORT_HELP, Server
from companion.health import HealthMonitor
from companion.vision.camera import TableCamera
from companion.web.services import Services

RECORDING = Path(vision.__file__).with_name("demo.mp4")


@click.command()
@click.option("--host", metavar="ADDRESS", default="0.0.0.0", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="PORT", default=PORT, help=PORT_HELP)
def command(host: str, port: int) -> None:
    """Watch a game being refereed, with no hardware.

    A bundled recording goes through the real recogniser, the demo makes the calls, and it starts over at the end.
    Your stored games are left alone.
    """
    stop = StopRequest()
    terminal.log_warnings()
    with ExitStack() as stack:
        data = Path(stack.enter_context(TemporaryDirectory(prefix="companion-demo-")))
        table, codes = stack.enter_context(open_folder(data))
        listening, addresses = stack.enter_context(take_ports(Server(host=host, port=port), data))
        players = DemoPlayers(table)
        camera = TableCamera(str(RECORDING), data=data, on_sighting=table.see, on_end=players.recording_ended)
        stack.enter_context(closing(camera))
        stack.enter_context(table.listen(CameraListener(camera)))
        camera.start()
        health = stack.enter_context(closing(HealthMonitor(table.storage, camera)))
        services = Services(table, codes, camera, None, health, addresses, demo=True)
        serve(services, listening, stop, players.tick)
