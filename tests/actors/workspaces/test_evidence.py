import json
import os
import shutil

import pytest

from max3.actors.workspaces.evidence import digests, meanings
from max3.actors.workspaces.sizes import ENVELOPE, weight
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from tests import remains
from tests.actors.workspaces.records import NOTES, note, recalled, traced


@pytest.fixture
def embedded(monkeypatch):
    """Every text that the workspaces' model is given."""
    texts, real = [], meanings.Meanings.embed
    monkeypatch.setattr(meanings.Meanings, "embed", lambda self, text: texts.append(text) or real(self, text))
    return texts


def test_recall_goes_by_words_code_and_meaning_and_finds_nothing_unrelated(household):
    ids = [note(household, text) for text in NOTES]
    household.rest()
    wanted = {
        "rounding error": 0,
        "how do I revert a deployment": 1,
        "get_orders_by_customer": 2,
        "orders/queries.py": 2,
    }
    for query, n in (wanted | {"20.11": 3, "err_ossl_evp_unsupported": 3, "where do user images go": 4}).items():
        assert recalled(household, query)[:1] == [ids[n]], query
    for query in ("recipe for banana bread", "E0502", "v9.9.9", "???", "the"):
        assert not recalled(household, query), query
    assert not recalled(household, "rounding error", kinds=["decision"])


def test_no_write_embeds_and_a_restart_embeds_nothing_again(household, embedded):
    ids = [note(household, text) for text in NOTES]
    assert recalled(household, "ERR_OSSL_EVP_UNSUPPORTED") == [ids[3]]
    household.restart()
    household.rest()
    assert not embedded  # nor does a workspace that nobody has used since the start
    before = household.work("recall", query="revert a deployment")
    household.rest()
    household.restart()
    embedded.clear()
    assert household.work("recall", query="revert a deployment") == before
    assert embedded == ["revert a deployment"]
    shutil.rmtree(household.home.cache / "workspaces")
    assert household.work("recall", query="revert a deployment") == before


def test_scores_owe_nothing_to_what_the_reader_may_not_read(household):
    for text in NOTES:
        note(household, text)
    before = household.work("recall", query="helm release revision cents")
    for place in ({"user": "ben"}, {"workspace": "other"}):
        for n in range(3):
            note(household, f"helm helm release {n}", **place)
        household.work("recall", query="helm", **place)
    assert household.work("recall", query="helm release revision cents") == before
    household.work("grant", source="other")
    assert {hit.get("workspace") for hit in household.work("recall", query="helm")["hits"]} == {None, "other"}


def test_a_packet_is_within_any_budget_and_accounts_for_every_match(household):
    texts = [f"The gateway {word} caché “{n}” " + "détail " * 40 * (n % 4) for n, word in enumerate("abcdefghijkl")]
    ids = [note(household, text, instance=new_id()) for text in texts]
    pair = {note(household, f"The gateway timeout is {seconds} seconds.") for seconds in (30, 60)}
    for budget in (500, 900, 1300, 2500, 6000, 40_000):
        packet = household.work("context_packet", query="gateway", budget=budget)
        assert weight(packet) + ENVELOPE <= budget
        assert len(packet["evidence"]) + sum(packet["omitted"].values()) == len(ids) + 2
        assert packet["evidence"] or budget == 500
        if pair & {each["id"] for each in packet["evidence"]}:
            assert all(id in json.dumps(packet) for id in pair)
    assert "budget" not in packet["omitted"]


def test_a_packet_shows_both_sides_and_says_why_the_rest_is_left_out(household):
    old = note(household, "The upload limit is 5 MB.")
    ten, _, fifty = (note(household, f"The upload limit is {size}.") for size in ("10 MB", "10MB", "50 MB"))
    successor = note(household, "Ask nginx how big a body may be.", supersedes=[old])
    packet = household.work("context_packet", query="upload limit")
    shown = {each["id"]: each["epistemic"] for each in packet["evidence"]}
    assert sorted(shown.values()) == ["asserted", "disputed", "disputed"]
    assert shown[successor] == "asserted"
    (clash,) = packet["contradictions"]
    assert clash["newer"] == fifty
    assert clash["older"] in shown
    assert {"id": old, "why": "superseded", "see": successor} in packet["left_out"]
    assert packet["omitted"] == {"duplicate": 1, "superseded": 1}

    household.work("mark_records", ids=[fifty], epistemic="refuted", because=ten)
    packet = household.work("context_packet", query="upload limit")
    assert not packet["contradictions"]
    assert {"id": fifty, "why": "refuted", "see": ten} in packet["left_out"]

    household.work("mark_records", ids=[successor], epistemic="disputed", because=ten)
    assert household.work("context_packet", query="nginx")["contradictions"][0]["older"] == ten


def test_entities_clash_only_with_themselves_and_a_series_is_no_contradiction(household):
    facts = {"api": ["Listens on port 80", "Listens on port 81"], "admin": ["Listens on port 90"]}
    facts["disk"] = [f"Usage is {share}%" for share in range(10, 90, 10)]
    entities = [{"name": name, "entityType": "part", "observations": texts} for name, texts in facts.items()]
    household.work("create_entities", entities=entities)
    assert len(household.work("context_packet", query="port")["contradictions"]) == 1
    assert not household.work("context_packet", query="disk usage")["contradictions"]


def test_a_simple_query_gets_no_retrieval_and_a_short_one_does(household, embedded):
    note(household, "Never git stash here. A lease is held for 2 minutes by reserve_stock.")
    for query in ("2+2", "Thanks!", "what does git stash do", "what is a monad?", "how do I sort a dict in Python"):
        packet = household.work("context_packet", query=query)
        assert (packet["retrieved"], packet["evidence"], bool(packet["note"])) == (False, [], True), query
    assert not embedded
    for query in ("lease?", "what is a lease", "what does reserve_stock do", "do we use git stash"):
        assert household.work("context_packet", query=query)["evidence"], query
    assert household.work("context_packet", query="what does git stash do", force=True)["evidence"]


def test_evidence_goes_stale_with_its_files_and_is_never_dropped(household, tmp_path, monkeypatch):
    monkeypatch.setattr(digests, "SETTLED_NS", 20_000_000)
    a, b = tmp_path / "a.py", tmp_path / "b.py"
    a.write_text("one"), b.write_text("two")
    id = note(household, "The parser is recursive.", files=["a.py", "b.py"], folder=tmp_path)

    def seen():
        (record,) = household.work("context_packet", query="parser", folder=tmp_path)["evidence"]
        return record["freshness"], record.get("warning")

    os.utime(a, (1, 1))
    assert seen() == ("fresh", None)
    a.write_text("uno")
    os.utime(a, (1, 1))
    assert seen() == ("partial", "Changed since this was recorded: a.py.")
    b.unlink()
    assert seen() == ("stale", "Changed since this was recorded: a.py. Removed since this was recorded: b.py.")
    a.write_text("one"), b.write_text("two")
    assert seen() == ("fresh", None)
    a.write_text("three")
    household.work("mark_records", ids=[id], verification="verified", folder=tmp_path)
    household.restart()
    assert seen() == ("fresh", None)
    assert not remains.in_files(digests.Digests().of(str(a)), household.home.root)


def test_a_worktree_is_judged_by_its_own_copy(household, tmp_path):
    main, tree = tmp_path / "main", tmp_path / "tree"
    (main / ".git/worktrees/tree").mkdir(parents=True), (tree / "src").mkdir(parents=True)
    (main / ".git/worktrees/tree/commondir").write_text("../..")
    (tree / ".git").write_text(f"gitdir: {main}/.git/worktrees/tree")
    (main / "a.py").write_text("old"), (tree / "a.py").write_text("new")
    id = note(household, "It is new.", files=["a.py"], folder=tree / "src")
    assert [traced(household, id, folder=each)["freshness"] for each in (tree, main)] == ["fresh", "stale"]
    shutil.move(tree / "a.py", main / "a.py"), shutil.rmtree(tree)
    assert traced(household, id, folder=main)["freshness"] == "fresh"


def test_what_is_no_plain_file_is_unverifiable_and_the_home_is_refused(household, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(digests.LARGEST_FILE + 1)
    for path in ("pipe", "missing", ".", "huge"):
        record = traced(household, id := note(household, "Odd.", files=[path], folder=tmp_path))
        assert (record["freshness"], "not be checked" in record["warning"]) == ("unverifiable", True), path
    (tmp_path / "huge").write_text("small")
    assert traced(household, id)["freshness"] == "stale"
    (tmp_path / "link").symlink_to(household.home.keys / "slots")
    for path, why in (("link", "own home"), ("home/config.toml", "own home"), ("a\0b", "printable")):
        with pytest.raises(MaxError, match=why):
            note(household, "Odd.", files=[path], folder=tmp_path)
    with pytest.raises(MaxError, match="whole path"):
        note(household, "Odd.", files=["a.py"])


def test_history_tells_who_when_whence_and_what_came_after(household, tmp_path):
    row = {"type": "entity", "name": "Cart", "entityType": "module", "observations": ["Has no tests", "Is slow"]}
    (tmp_path / "memory.jsonl").write_text(json.dumps(row))
    household.ingest(tmp_path / "memory.jsonl", workspace="shop")
    _, slow, untested = (each["id"] for each in household.work("history", entity="cart")["records"])
    agent = {"instance": new_id(), "folder": tmp_path}
    household.work("begin_instance", id=agent["instance"], model="m-1")
    newer = note(household, "The cart is covered now.", **agent)
    household.work("mark_records", ids=[untested], files=["memory.jsonl"], **agent)
    household.work(
        "mark_records", ids=[untested], lifecycle="superseded", because=newer, reason="I wrote some", **agent
    )
    household.work("delete_observations", deletions=[{"entityName": "Cart", "observations": ["Is slow"]}], **agent)
    household.restart()

    _, record, gone = household.work("history", entity="Cart")["records"]
    assert record["source"].endswith("memory.jsonl")
    assert record["freshness"] == "fresh"
    assert [step["what"] for step in record["steps"]] == ["imported", "linked to files", "superseded"]
    assert record["steps"][2].items() >= {"because": newer, "reason": "I wrote some"}.items()
    assert (gone["id"], gone["lifecycle"], gone["steps"][0]["instance"]) == (slow, "deleted", agent["instance"])
    assert traced(household, newer).items() >= {"model": "m-1", "supersedes": [untested]}.items()
    with pytest.raises(MaxError, match="each other"):
        household.work("mark_records", ids=[newer], lifecycle="superseded", because=untested)
    for place in ({"user": "ben"}, {"workspace": "other"}):
        with pytest.raises(MaxError, match="no record"):
            traced(household, slow, **place)


def test_each_state_is_set_apart_from_the_others(household):
    id, states = (
        note(household, "It holds."),
        {"lifecycle": "active", "verification": "unverified", "epistemic": "asserted"},
    )
    for name, values in {
        "verification": ["verified", "partial", "failed", "unverified"],
        "epistemic": ["corroborated", "disputed", "refuted", "asserted", "unknown"],
        "lifecycle": ["superseded", "archived", "active"],
    }.items():
        for states[name] in values:
            (record,) = household.work("mark_records", ids=[id], **{name: states[name]})["records"]
            assert record.items() >= states.items()
    with pytest.raises(MaxError, match="No state"):
        household.work("mark_records", ids=[id])
