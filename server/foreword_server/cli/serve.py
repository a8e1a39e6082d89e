"""`foreword serve`: the language server."""

import gc

import click


@click.command("serve")
@click.option("--stdio", is_flag=True, expose_value=False, help="The default; editors may pass it.")
@click.option("--clientProcessId", hidden=True, expose_value=False)
def command() -> None:
    """Run the language server on stdin and stdout. Your editor starts this."""
    from foreword_server.lsp.features import create_server
    from foreword_server.lsp.process import Process

    # Only now, since importing lsprotocol leaves 9 MB of garbage. Loading the engine leaves none.
    gc.disable()
    Process(create_server()).run()
