import pytest

from foreword.profile import writer
from tests.profile.machine import Machine


@pytest.fixture
def here(home):
    """The profile that the command and the server use."""
    return Machine(home / "profile")


@pytest.fixture
def there(tmp_path):
    return Machine(tmp_path / "other machine é")


@pytest.fixture
def quick_commits(monkeypatch):
    monkeypatch.setattr(writer, "COMMIT_SECONDS", 0.005)
