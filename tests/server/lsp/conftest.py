import pytest
import pytest_lsp
from pytest_lsp import ClientServerConfig, LanguageClient

from foreword import paths
from tests.server.lsp.client import Client


@pytest_lsp.fixture(config=ClientServerConfig(server_command=["foreword", "serve"]))
async def editor(lsp_client: LanguageClient):
    """pytest-lsp's client, which checks each reply against the protocol. Not yet initialized."""
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def client():
    """The raw client, with no capabilities and no settings."""
    with Client() as client:
        yield client


@pytest.fixture
def config_file():
    path = paths.config_file()
    path.parent.mkdir(parents=True)
    return path
