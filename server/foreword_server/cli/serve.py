"""`foreword serve`: the language server."""

import click

from foreword_server.lsp.features import create_server
from foreword_server.lsp.process import Process


@click.command("serve")
@click.option("--stdio", is_flag=True, expose_value=False, help="The default; editors may pass it.")
@click.option("--clientProcessId", hidden=True, expose_value=False)
def command() -> None:
    """Run the language server on stdin and stdout. Your editor starts this."""
    Process(create_server()).run()
