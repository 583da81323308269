import click

from factdesk.installation import processes
from factdesk.terminal import server
from factdesk.terminal.common import Command, host, port, with_demo


@click.command(cls=Command)
@host
@port
@with_demo
def up(host: str, port: int | None, with_demo: bool) -> None:
    """Start the web server, a worker and its scheduler. Ctrl-C stops them all."""
    with processes.alone(), processes.fetching_models():
        processes.make_queue()
        server.start(["web", "worker", "scheduler"], host, port, with_demo)
