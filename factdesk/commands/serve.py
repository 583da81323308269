import os

import click

from factdesk.installation import processes
from factdesk.terminal import server
from factdesk.terminal.common import Command, host, port, with_demo


@click.command(cls=Command)
@click.argument("part", type=click.Choice(["web", "worker", "scheduler"]))
@host
@port
@with_demo
def serve(part: str, host: str, port: int | None, with_demo: bool) -> None:
    """Start one part alone, as docker-compose.yml does."""
    processes.make_queue()
    if part == "web":
        server.start([part], host, port, with_demo)
    else:
        command = processes.command(part)
        os.execv(command[0], command)
