"""`foreword serve`: the language server."""

import gc

import click


@click.command("serve")
@click.option("--stdio", is_flag=True, expose_value=False, help="The default; editors may pass it.")
@click.option("--clientProcessId", hidden=True, expose_value=False)
def command() -> None:
    """Run the language server on stdin and stdout. Your editor starts this."""
    # Start-up makes many objects and no garbage. The server collects again once it has loaded.
    gc.disable()
    from foreword_server.lsp.features import create_server
    from foreword_server.lsp.process import Process

    Process(create_server()).run()
