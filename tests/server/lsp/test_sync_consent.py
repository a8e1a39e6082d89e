"""A sync folder gets a copy of the profile only once the user has confirmed it."""

import json
import subprocess

import pytest

from tests.processes import until
from tests.server.lsp.client import Client

pytestmark = pytest.mark.slow

ASKS = {"window": {"showMessage": {}}}
PULLS = {"workspace": {"configuration": True}}


@pytest.fixture
def cloud(tmp_path):
    (tmp_path / "cloud" / "Drop").mkdir(parents=True)
    return tmp_path / "cloud"


def syncing(folder):
    return {"personal": {"syncFolder": str(folder)}}


def written(cloud):
    return {path.parent.name for path in cloud.rglob("*") if path.is_file()}


def write(client):
    client.open().type("The ferry leaves at dawn. ").close()
    client.command("status")


def answer(client, folder, title):
    question = client.receive()
    assert question["method"] == "window/showMessageRequest"
    assert f"“{folder}”" in question["params"]["message"]
    client.send({"id": question["id"], "result": title and {"title": title}})


def test_one_question_names_the_finished_value_and_its_yes_lasts(cloud):
    with Client(capabilities=ASKS) as client:
        write(client)
        for name in ("Dr", "Drop", "Dropbox"):
            client.configure(syncing(cloud / name))
        answer(client, cloud / "Dropbox", "Sync there")
        until(lambda: written(cloud))
    assert written(cloud) == {"Dropbox"}
    assert not (cloud / "Dr").exists()


@pytest.mark.parametrize("title", ["Not now", None])
def test_without_a_yes_nothing_is_written_even_after_a_restart(cloud, title):
    with Client(capabilities=ASKS) as client:
        client.configure(syncing(cloud / "Drop"))
        answer(client, cloud / "Drop", title)
        write(client)
    with Client(syncing(cloud / "Drop")) as client:
        write(client)
    assert not written(cloud)


def test_a_value_that_was_typed_while_no_server_ran_is_not_trusted(cloud):
    with Client(start=False) as client:
        client.configuration = syncing(cloud / "Drop")
        client.initialize(capabilities=PULLS)
        write(client)
    assert not written(cloud)


def test_an_auto_saved_config_file_waits_for_the_command(cloud, config_file):
    with Client() as client:
        write(client)
        config_file.write_text(f"personal.syncFolder = {json.dumps(str(cloud / 'Drop'))}")
    with Client() as client:
        write(client)
        [message] = until(client.messages)
        assert "foreword profile sync" in message
    assert not written(cloud)

    subprocess.run(["foreword", "profile", "sync", cloud / "Drop"], check=True)
    for file in (cloud / "Drop").iterdir():
        file.unlink()
    with Client() as client:
        write(client)
        until(lambda: written(cloud))
        assert client.messages() == []


@pytest.mark.parametrize("in_file", [True, False])
def test_a_folder_that_is_there_at_the_start_needs_no_confirming(cloud, config_file, in_file):
    if in_file:
        config_file.write_text(f"personal.syncFolder = {json.dumps(str(cloud / 'Drop'))}")
    with Client(None if in_file else syncing(cloud / "Drop")) as client:
        write(client)
        until(lambda: written(cloud))
        assert client.messages() == []


def test_impossible_names_do_no_harm(client):
    for name in ("~Dro", "a\0b", "x" * 5000):
        client.configure(syncing(name))
        assert client.open("Thank y").words()
    assert not any("fault" in message for message in client.messages())
