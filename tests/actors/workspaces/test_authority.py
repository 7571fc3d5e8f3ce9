import pytest

from max3.actors.requests import Decide, Mark, Personal
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from tests.remains import in_files, in_payloads

AGENT = "01JAAAAAAAAAAAAAAAAAAAAAAA"
QUESTION = "which port does the ledger use?"


def note(household, text="The ledger uses port 7412", **seat):
    return household.work("add_note", kind="learned", text=text, **seat)["id"]


def asked(household, question=QUESTION, **seat):
    return household.work("ask", question=question, **seat)


def pending(household, user="ana"):
    return household.call("orchestrator", "review.pending", Personal(user=user))


def decide(household, id, decision, user="ana"):
    return household.call(
        "orchestrator", "review.decide", Decide(user=user, id=id, decision=decision, correlation_id=new_id())
    )


def promoted(household, *text):
    record = note(household, *text)
    household.work("propose_promotion", id=record)
    decide(household, pending(household)[0].id, "accept")
    return record


def test_a_workspace_answers_by_quoting_and_the_world_answers_the_rest(household, tmp_path):
    (tmp_path / "world.tsv").write_text("Peru\tcapital\tLima\n")
    household.ingest(tmp_path / "world.tsv")
    record = note(household)
    answer = asked(household)
    assert "7412" in answer["text"]
    assert answer["origin"] == "workspace"
    assert [source["event_id"] for source in answer["sources"]] == [record]
    answer = asked(household, "what is the capital of Peru?")
    assert "Lima" in answer["text"]
    assert answer["sources"][0]["source"] == "world.tsv"
    assert asked(household, "who maintains the ledger's nightly backup job?")["kind"] == "unknown"


def test_a_grant_goes_one_way_is_not_passed_on_and_can_be_revoked(household):
    note(household)
    note(household, "The blog is built by Hugo", workspace="blog")
    household.work("grant", workspace="blog", source="shop")
    household.work("grant", workspace="wiki", source="blog")
    assert "7412" in asked(household, workspace="blog")["text"]
    assert "7412" not in str(asked(household, workspace="wiki"))
    assert "Hugo" not in str(asked(household, "what is the blog built by?"))
    household.work("revoke", workspace="blog", source="shop")
    household.restart()
    assert "7412" not in str(asked(household, workspace="blog"))
    assert "Hugo" in asked(household, "what is the blog built by?", workspace="wiki")["text"]


@pytest.mark.parametrize("tool", ["grant", "demote", "list_workspaces", "rename_workspace", "remove_workspace"])
def test_an_agent_has_none_of_its_members_authority(household, tool):
    with pytest.raises(MaxError, match="no tool"):
        household.work(tool, instance=AGENT)


def test_the_household_grant_gives_only_what_its_member_told(household):
    household.ask("my passport is in the blue folder")
    household.ask("the spare key is under the gnome", user="ben")
    household.ask("share that with everyone", user="ben")
    assert "gnome" in household.ask("where is the spare key?").text
    assert asked(household, "where is my passport?")["kind"] == "unknown"
    household.work("grant", household=True)
    for whose in ("my", "the user's", "Ana’s"):
        assert "blue folder" in asked(household, f"where is {whose} passport?")["text"]
    assert "gnome" not in str(asked(household, "where is the spare key?"))
    assert "blue" not in str(asked(household, "where is my passport?", workspace="blog"))


def test_a_childs_memory_reaches_no_agent_even_by_an_earlier_grant(household):
    household.ask("my diary is in the blue folder")
    household.work("grant", household=True)
    household.call("orchestrator", "membership.mark", Mark(user="ana", child=True, correlation_id=new_id()))
    assert "blue" not in str(asked(household, "where is my diary?"))
    with pytest.raises(MaxError, match="child"):
        household.work("grant", workspace="blog", household=True)


def test_a_proposal_shares_nothing_until_its_member_accepts(household):
    record = note(household)
    for _ in range(2):
        assert household.work("propose_promotion", id=record, reason="all need it")["status"] == "awaiting review"
    (proposal,) = pending(household)
    assert (proposal.kind, proposal.workspace, proposal.statement) == ("promotion", "shop", "all need it")
    assert "7412" not in str(asked(household, workspace="blog")) + household.ask(QUESTION).text
    household.ask("hello", user="ben")
    assert not pending(household, "ben")
    with pytest.raises(MaxError, match="Nothing of yours"):
        decide(household, proposal.id, "accept", "ben")

    decide(household, proposal.id, "accept")
    assert not pending(household)
    assert "7412" in asked(household, workspace="blog")["text"]
    assert "7412" in household.ask(QUESTION).text
    assert "7412" not in str(asked(household, user="ben")) + household.ask(QUESTION, user="ben").text


def test_a_rejected_proposal_leaves_its_record(household):
    household.work("propose_promotion", id=note(household))
    decide(household, pending(household)[0].id, "reject")
    assert not pending(household)
    assert "7412" in asked(household)["text"]
    assert "7412" not in str(asked(household, workspace="blog"))


@pytest.mark.parametrize("way", ["demote", "forget", "supersede", "refute"])
def test_a_promotion_can_be_taken_back(household, way):
    record, question = promoted(household, "The ledger is written in Elixir"), "what is the ledger written in?"
    assert "Elixir" in household.ask(question).text
    if way == "demote":
        household.work("demote", id=record)
    elif way == "supersede":
        household.work("add_note", kind="decision", text="We left Elixir behind", supersedes=[record])
    elif way == "refute":
        household.work("mark_records", ids=[record], epistemic="refuted")
    else:
        assert household.ask("forget what the ledger is written in").kind == "ack"
    assert "Elixir" not in str(asked(household, question, workspace="blog")) + household.ask(question).text
    assert "written in Elixir" in str(household.work("history", id=record))


def test_a_code_that_its_member_forgets_leaves_their_workspaces_too(household):
    note(household, "The alarm code is 73519")
    household.ask("my alarm code is 73519")
    household.ask("forget my alarm code")
    assert not in_payloads("73519", household.home)
    assert asked(household, "what is the alarm code?")["kind"] == "unknown"


def test_removing_a_workspace_erases_all_that_came_of_it(household):
    promoted(household)
    household.ask(QUESTION)
    household.work("grant", workspace="blog", source="shop")
    assert in_payloads("uses port 7412", household.home)
    household.work("remove_workspace")
    assert not in_payloads("uses port 7412", household.home) + in_files("uses port 7412", household.home.root)
    assert [(each["name"], each["reads"]) for each in household.work("list_workspaces")["workspaces"]] == [("blog", [])]


def test_a_workspace_can_follow_its_project(household):
    note(household)
    household.work("rename_workspace", name="store")
    household.restart()
    assert "7412" in asked(household, workspace="store")["text"]
    assert asked(household)["kind"] == "unknown"


def test_a_credential_refuses_the_whole_call_and_is_not_repeated(household):
    entities = [
        {"name": "Shop", "entityType": "project", "observations": ["Built with Django"]},
        {"name": "Admin password", "entityType": "setting", "observations": ["Winter2024!"]},
    ]
    with pytest.raises(MaxError, match="credential: a password") as refusal:
        household.work("create_entities", entities=entities)
    assert "Winter" not in str(refusal.value)
    assert not household.work("read_graph")["entities"]
    assert not in_payloads("Winter2024", household.home)


def test_a_record_is_found_by_its_kind(household):
    id = household.work("add_note", kind="blocker", text="The runner has no Docker", files=["/nowhere/ci.yml"])["id"]
    assert asked(household, "what are the open blockers?")["kind"] == "answer"
    assert id in str(household.work("context_packet", query="open blockers"))
    assert id in str(household.work("recall", query="docker", kinds=["note"]))
    with pytest.raises(MaxError, match="kinds"):
        household.work("recall", query="docker", kinds=["blockers"])


def test_a_writer_is_told_of_a_file_that_is_not_there(household):
    assert "ci.yml" in household.work("add_note", kind="context", text="See it", files=["/nowhere/ci.yml"])["warning"]


def test_a_workspace_that_is_not_there_is_not_exported_as_empty(household):
    with pytest.raises(MaxError, match="no workspace"):
        household.work("export_graph")
