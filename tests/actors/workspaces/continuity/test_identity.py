import json

import pytest
from click.testing import CliRunner

from max3.actors.requests import Remove
from max3.actors.workspaces.operations import OPERATIONS
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.interfaces.cli import identity as commands
from tests.actors.workspaces.continuity.agents import everything_logged, texts
from tests.interfaces.local import resident_of


@pytest.fixture
def run(home, monkeypatch):
    monkeypatch.setattr(commands, "connect", lambda user: resident_of(home, user or "ana"))
    return lambda *words, input=None: CliRunner().invoke(commands.identity, words, input, catch_exceptions=False).stdout


def test_a_document_is_set_edited_and_removed_and_no_old_version_is_left(home, run, monkeypatch):
    run("set", "User", input="# Me\n\tI live in Hull\n")
    assert run("show", "user") == "# Me\n\tI live in Hull\n"
    monkeypatch.setenv("VISUAL", "sed -i s/Hull/York/")
    run("edit", "user")
    monkeypatch.setenv("VISUAL", "false")
    with pytest.raises(MaxError, match="editor failed"):
        run("edit", "user")
    home.restart()
    assert texts(json.loads(run("--json"))["documents"]) == ["# Me\n\tI live in York\n"]
    assert "Hull" not in everything_logged(home)
    assert "none" in run("--user", "ben", "list")
    run("remove", "user")
    assert "York" not in everything_logged(home)
    with pytest.raises(MaxError, match="no identity document"):
        run("show", "user")


def test_a_removal_that_is_sent_twice_says_that_it_was_done(home, run):
    run("set", "user", input="I live in Hull")
    workspace = resident_of(home, "ana", repeats=True).workspace("default")
    with pytest.raises(MaxError, match="It is erased"):
        workspace.call("remove_identity", name="user")
    assert "Hull" not in everything_logged(home)
    with pytest.raises(MaxError, match="no identity document"):
        workspace.call("remove_identity", name="user")


@pytest.mark.parametrize(
    ("given", "cause"),
    [(" \n", "empty"), (b"\xff", "UTF-8"), ("a" * 50_001, "limit"), ("password: hunter22", "password")],
    ids=["empty", "binary", "long", "credential"],
)
def test_a_bad_document_is_refused_with_the_cause(run, given, cause):
    with pytest.raises(MaxError, match=cause):
        run("set", "user", input=given)


def test_a_document_goes_to_its_own_workspace_and_is_erased_with_it_or_its_member(home, run, agent):
    run("set", "user", input="Everywhere")
    run("set", "user", "--workspace", "shop", input="Shop only")
    seen = [texts(each("bootstrap")["identity"]) for each in (agent(), agent("blog"), agent(user="ben"))]
    assert seen == [["Everywhere", "Shop only"], ["Everywhere"], []]
    home.work("remove_workspace")
    assert "Shop only" not in everything_logged(home)
    home.call("orchestrator", "membership.remove", Remove(user="ana", correlation_id=new_id()))
    assert "Everywhere" not in everything_logged(home)


def test_no_agent_can_write_or_erase_a_document(home, run, agent):
    run("set", "user", input="I like tabs")
    server, (id,) = agent(), (event.id for event in home.events() if "identity" in event.payload.type)
    for tool in (name for name in OPERATIONS if "identity" in name):
        with pytest.raises(MaxError, match="no tool"):
            server(tool, name="user", text="I like spaces")
    with pytest.raises(MaxError, match="no record"):
        server("erase_records", ids=[id])
    assert run("show", "user") == "I like tabs\n"


def test_review_is_due_after_five_instances_until_it_is_done(run, agent):
    server = agent()
    server("bootstrap")
    run("set", "user", input="Me")
    server("bootstrap", mode="continue", model="named late")
    told = [server("bootstrap") for _ in range(6)]
    assert [each["identity"][0]["needs_review"] for each in told] == [False] * 5 + [True]
    assert "due for review" in told[-1]["briefing"]
    assert "due for review" in run()
    run("reviewed", "user")
    assert not server("bootstrap")["identity"][0]["needs_review"]
