"""The real model: fetched once through the hub's own cache, and prepared once for the whole run."""

import os
import shutil
import subprocess

import pytest
from filelock import FileLock

from foreword.neural.installed import neural_folder


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """A data folder with the default model in it. Parallel workers share it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "neural data é"
    with FileLock(folder.with_suffix(".lock")):
        environment = os.environ | {"XDG_DATA_HOME": str(folder)}
        subprocess.run(["foreword", "neural", "install"], env=environment, check=True)
    return folder


@pytest.fixture
def installed(prepared):
    """Gives this test's home the model. The files are links: replace them, never write to them."""
    shutil.copytree(prepared / "foreword" / "neural", neural_folder(), copy_function=os.link)
    return neural_folder()
