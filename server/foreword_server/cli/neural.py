"""`foreword neural`: sets up the optional neural source."""

import click

from foreword import paths
from foreword.errors import ForewordError
from foreword_server.cli.options import chosen_settings
from foreword_server.cli.progress import progress_bar

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M"


@click.group("neural")
def command() -> None:
    """Set up the optional neural source."""


@command.command()
@click.argument("model", default=DEFAULT_MODEL)
def install(model: str) -> None:
    """Download a small language model (270 MB), and switch it on.

    MODEL is a name on the Hugging Face Hub, by default HuggingFaceTB/SmolLM2-135M, or a folder
    with config.json, tokenizer.json and model.safetensors. It replaces the model in use.
    This is the only command that uses the network.
    """
    from foreword.neural import missing_runtime

    try:
        from foreword.neural.install.preparing import fetch, prepare
    except ImportError as error:
        raise ForewordError(f"{missing_runtime()} ({error})") from error

    with progress_bar() as report:
        installed = prepare(fetch(model, report), report)
    click.echo(f"{model} is ready in {installed.folder}.")
    if chosen_settings().neural.enabled:
        click.echo("It is in use now, in open editors too.")
    else:
        click.echo(f"To use it, remove `neural.enabled = false` from {paths.config_file()}.")
