import socket

import pytest

from max3.config.errors import MaxError
from max3.events.conversation import UtteranceHeard
from max3.interfaces import processes
from tests.household import Household
from tests.interfaces.place import contents


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ask", " "], "empty"),
        (["ask"], "text or --batch"),
        (["ask", "x" * 100_000], "limit"),
        (["ask", "caf\udce9"], "UTF-8"),
        (["ask", "hello", "--at", "teatime"], "2027-03-01T09:00"),
        (["ask", "hello", "--at", "2027"], "Bad at"),
        (["ask", "hello", "--at", "0001-01-01T00:00"], "out of range"),
        (["ask", "hello", "--user", ""], "name"),
        (["recall", "cat", "-k", "0"], "Bad k"),
        (["ingest", "/no/such/file.tsv"], "no file"),
        (["replay", "--until", "3"], "--into"),
        (["replay", "--until", "then"], "Bad --until"),
        (["log", "tail", "--type", "nonsense"], "No event type"),
        (["log", "verify"], "no log"),
        (["up", "--ray-address", "nonsense"], "HOST:PORT"),
        (["up", "--ray-address", "127.0.0.1:99999"], "HOST:PORT"),
        (["dance"], "No such command"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_bad_input_is_refused_before_anything_starts(place, words, cause):
    assert cause in place.refusal(*words)
    assert list(place.home.root.iterdir()) == [place.home.config]


def test_a_bad_setting_is_named_and_does_not_stand_in_the_way_of_down(place):
    assert "MAX3_GRAPH__ENGINE" in place.refusal("up", MAX3_GRAPH__ENGINE="neo4j")
    place.home.config.write_text("[knowledge]\nstartre = false\n")
    assert "knowledge.startre" in place.refusal("ask", "hello")
    assert "not running" in place.run("down")


def test_a_start_that_fails_at_once_still_says_why(place):
    assert "models.embedder" in place.refusal("ask", "hello", MAX3_MODELS__EMBEDDER="/no/such/folder")


def test_a_file_that_cannot_be_read_is_refused(running, tmp_path):
    (tmp_path / "photo.tsv").write_bytes(bytes(range(256)) * 20)
    assert "photo.tsv" in running.refusal("ingest", tmp_path / "photo.tsv")
    assert "photo.tsv" in running.refusal("ingest", tmp_path / "photo.tsv", "--user", "newcomer")
    assert "triples" in running.refusal("ingest", tmp_path / "photo.tsv", "--format", "jpeg")


def test_a_ray_address_where_nothing_listens_is_refused(place):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert address in place.refusal("up", "--ray-address", address)
    assert list(place.home.root.iterdir()) == [place.home.config]


def test_a_ray_address_where_something_else_listens_is_refused(place, running, monkeypatch):
    monkeypatch.setattr(processes, "PROBE_S", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(MaxError, match=address):
            place.client().up(address)
        assert "max3 down" in running.refusal("up", "--ray-address", address)
    assert not place.status().running


def test_a_damaged_log_stops_the_start_until_it_is_repaired(place):
    segment = place.write_log(5)
    data = bytearray(segment.read_bytes())
    data[len(data) // 2] ^= 1
    segment.write_bytes(data)
    for command in (["log", "verify"], ["ask", "hello"]):
        line = place.refusal(*command)
        assert all(part in line for part in (segment.name, "offset", "max3 log repair"))
    assert not place.status().running
    (loss,) = place.json("log", "repair")["lost"]
    assert 1 < loss["first"] == loss["last"] < 5
    assert place.json("log", "verify")["ok"]
    assert "no repair" in place.run("log", "repair")


def test_a_log_from_a_newer_version_is_left_alone(place, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(UtteranceHeard, "version", 99)
        place.write_log(1)
    for command in (["log", "verify"], ["log", "repair"]):
        assert "newer MAX" in place.refusal(*command)
    before = contents(place.home.log, place.home.keys)
    with pytest.raises(MaxError, match="newer MAX"):  # the damaged log shows how a refused start reaches its caller
        Household(place.home.root, embed=False)
    assert contents(place.home.log, place.home.keys) == before


def test_an_empty_learner_is_not_grounded_and_bad_requests_are_refused(place, running, tmp_path):
    assert "no folder" in place.refusal("learn", "eval", tmp_path / "nowhere")
    assert "train.txt" in place.refusal("learn", "eval", tmp_path)
    assert not place.status().running
    assert "nothing to undo" in running.refusal("learn", "rollback")
    assert "empty" in running.refusal("learn", "predict", " ", "capital")
    assert isinstance(running.json("gaps")["gaps"], list)
