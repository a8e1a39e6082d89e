"""`foreword neural install`, mostly from folders."""

import os
import subprocess
import sys

import numpy as np
import pytest
from filelock import FileLock

from foreword.neural.installed import installed_model, neural_folder
from foreword.neural.runtime.cache import Cache, open_session
from tests.neural import tiny


@pytest.fixture
def folder(tmp_path):
    tiny.write_model(tmp_path / "my modèle")
    return tmp_path / "my modèle"


def prepared_folders():
    return list(neural_folder().glob("model-*"))


def test_the_graph_computes_what_the_textbook_does(cli, tmp_path):
    weights = tiny.write_model(tmp_path / "model")
    assert "in use now" in cli("neural", "install", tmp_path / "model").stdout
    model = installed_model()
    cache = Cache(open_session(model.folder), model.architecture, 64)
    tokens = np.random.default_rng(0).integers(256, size=40).tolist()
    for run in (tokens[:1], tokens[:20], tokens[:21], tokens, tokens[:9], [*tokens[:5], 7, 7]):
        assert cache.read(run) == pytest.approx(tiny.next_tokens(weights, run), rel=0.2)


def test_a_model_is_prepared_once_and_again_if_damaged(cli, folder):
    assert "Preparing" in cli("neural", "install", folder).stderr
    assert "Preparing" not in cli("neural", "install", folder).stderr
    (installed_model().folder / "graph.onnx").write_bytes(b"")
    assert "Preparing" in cli("neural", "install", folder).stderr
    assert prepared_folders() == [installed_model().folder]


def test_the_last_model_installed_is_the_one_kept(cli, folder, tmp_path):
    tiny.write_model(tmp_path / "other", seed=1)
    cli("neural", "install", folder)
    cli("neural", "install", tmp_path / "other")
    assert installed_model().name == str(tmp_path / "other")
    assert prepared_folders() == [installed_model().folder]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"model_type": "gpt2"}, "its architecture is gpt2"),
        ({"attention_bias": True}, "its attention_bias is True"),
        ({"rope_parameters": {"rope_type": "yarn"}}, "its rope_type is yarn"),
        ({"num_hidden_layers": 10**6}, "over a billion weights"),
        ({"num_attention_heads": 0}, "num_attention_heads"),
    ],
)
def test_an_unsupported_model_is_refused_before_its_weights_are_sought(
    cli, tmp_path, config, cause
):
    tiny.write_model(tmp_path / "model", **config)
    (tmp_path / "model" / "model.safetensors").unlink()
    assert cause in cli("neural", "install", tmp_path / "model", status=1).stderr


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_failed_install_names_the_file_and_keeps_the_model_in_use(cli, folder, file):
    cli("neural", "install", folder)
    before = installed_model()
    (folder / file).write_bytes((folder / file).read_bytes()[:-50])
    assert file in cli("neural", "install", folder, status=1).stderr
    (folder / file).unlink()
    assert f"no {file}" in cli("neural", "install", folder, status=1).stderr
    assert installed_model() == before
    assert prepared_folders() == [before.folder]


def test_two_installs_do_not_run_at_once(cli, folder):
    neural_folder().mkdir(parents=True)
    with FileLock(neural_folder() / "install.lock"):
        assert "is running" in cli("neural", "install", folder, status=1).stderr


def test_a_failed_download_is_explained(cli, tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    result = cli("neural", "install", status=1, env=offline)
    assert "Cannot download config.json of HuggingFaceTB/SmolLM2-135M" in result.stderr


def test_without_onnx_the_command_says_how_to_get_it():
    script = (
        "import sys; sys.modules['onnx'] = None; from foreword_server.cli.main import *; main()"
    )
    command = [sys.executable, "-c", script, "neural", "install"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: The neural model needs ONNX Runtime")
    assert "[neural]" in result.stderr
