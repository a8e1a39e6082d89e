"""Fetches a model and prepares it. `fetch` is the only code in Foreword that uses the network."""

import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout
from huggingface_hub import hf_hub_download
from huggingface_hub.utils.tqdm import tqdm

from foreword import paths
from foreword.atomic import Fingerprint, write_file
from foreword.errors import ForewordError, Report
from foreword.neural import installed
from foreword.neural.architecture import Architecture, read_architecture
from foreword.neural.install.graph import write_graph
from foreword.neural.installed import Installed, installed_model, neural_folder, sha256_of
from foreword.neural.runtime.cache import Cache, open_session, save_packed
from foreword.neural.runtime.vocabulary import Vocabulary


class Original(NamedTuple):
    """A model as its makers publish it."""

    name: str
    architecture: Architecture
    config: Path
    tokenizer: Path
    weights: Path


def fetch(name: str, report: Report = lambda *_: None) -> Original:
    """Finds a folder's or a hub model's files. An unsupported one is refused before its weights."""
    config = _find(name, "config.json")
    architecture = read_architecture(config, name)
    tokenizer = _find(name, "tokenizer.json")
    Vocabulary(tokenizer, architecture.vocab_size)
    weights = _find(name, "model.safetensors", report)
    return Original(name, architecture, config, tokenizer, weights)


def _find(name: str, file: str, report: Report = lambda *_: None) -> Path:
    done = 0.0

    class Progress(tqdm):
        def __init__(self, *_: object, total: float = 0, initial: float = 0, **__: object) -> None:
            super().__init__(total=total, initial=initial, disable=True)  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            self.n += n or 0
            done = max(done, self.n)  # The hub may count one download on two bars.
            report("Downloading", done, max(done, self.total or 0))

    folder = Path(name).expanduser()
    if folder.exists() or folder.is_absolute() or name.startswith("."):
        if not (folder / file).is_file():
            raise ForewordError(f"{folder} is not a model's folder: it has no {file}.")
        return folder / file
    try:
        return Path(hf_hub_download(name, file, tqdm_class=Progress))
    except Exception as error:  # The hub's client passes on those of its HTTP library.
        raise ForewordError(f"Cannot download {file} of {name}: {error}") from error


def prepare(original: Original, report: Report) -> Installed:
    """Makes this the model in use. If it already is, and is intact, nothing is done."""
    home = neural_folder()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "install.lock", timeout=0):
            try:
                return _current(original) or _replace(original, report)
            finally:
                _remove_unused()
    except Timeout as error:
        raise ForewordError("Another `foreword neural install` is running.") from error
    except OSError as error:
        raise ForewordError(f"Cannot install {original.name} in {home}: {error}") from error


def _checksum_of(original: Original) -> str:
    return sha256_of([original.config, original.tokenizer, original.weights])


def _current(original: Original) -> Installed | None:
    try:
        model = installed_model()
    except ForewordError:
        return None
    return model if model.files and model.original_checksum == _checksum_of(original) else None


def _replace(original: Original, report: Report) -> Installed:
    folder = Path(tempfile.mkdtemp(prefix="model-", dir=neural_folder()))
    shutil.copyfile(original.tokenizer, folder / installed.TOKENIZER)
    _convert(original, folder, report)
    model = Installed(
        format=installed.FORMAT,
        name=original.name,
        subfolder=folder.name,
        architecture=original.architecture,
        original_checksum=_checksum_of(original),
        files={name: Fingerprint.of(folder / name) for name in installed.FILES},
    )
    write_file(paths.neural_record(), [msgspec.json.encode(model)])
    return model


def _convert(original: Original, folder: Path, report: Report) -> None:
    shape, layers = original.architecture, count(1)
    try:
        with tempfile.TemporaryDirectory(dir=folder) as plain:
            write_graph(
                shape,
                original.weights,
                Path(plain),
                lambda: report("Preparing", next(layers), shape.num_hidden_layers),
            )
            save_packed(Path(plain), folder)
        report("Trying it", 0, None)
        Cache(open_session(folder), shape, capacity=1).read([shape.bos_token_id])
    except OSError:
        raise
    except Exception as error:  # Neither safetensors' nor ONNX Runtime's have a narrower base.
        message = f"{original.weights} is damaged, or does not fit its config.json: {error}"
        raise ForewordError(message) from error


def _remove_unused() -> None:
    """Earlier models and broken-off installs. What Windows holds open goes the next time."""
    try:
        in_use = installed.read_record().folder
    except ForewordError:
        in_use = None
    for folder in neural_folder().glob("model-*"):
        if folder != in_use:
            shutil.rmtree(folder, ignore_errors=True)
