"""`foreword neural`: sets up the optional neural source."""

import click

from foreword import paths
from foreword.errors import ForewordError
from foreword_server.cli.progress import progress_bar

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M"


@click.group("neural")
def command() -> None:
    """Set up the optional neural source."""


@command.command()
@click.argument("model", default=DEFAULT_MODEL)
def install(model: str) -> None:
    """Download a small language model and prepare it.

    MODEL is a name on the Hugging Face Hub, by default HuggingFaceTB/SmolLM2-135M, or a folder
    with config.json, tokenizer.json and model.safetensors. It replaces the model in use.
    This is the only command that uses the network.
    """
    from foreword.neural import MISSING_EXTRA

    try:
        from foreword.neural.install.preparing import fetch, prepare
    except ImportError as error:
        raise ForewordError(f"{MISSING_EXTRA} ({error})") from error

    # The hub's client draws its own bar for each download.
    click.echo(f"Fetching {model}", err=True)
    original = fetch(model)
    with progress_bar() as report:
        installed = prepare(original, report)
    click.echo(f"{model} is ready in {installed.folder}.")
    click.echo("To switch it on, set `neural.enabled` to true in your editor, or add this")
    click.echo(f"to {paths.config_file()}:\n\n[neural]\nenabled = true")
