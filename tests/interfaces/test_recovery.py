import json
import os
import resource
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from max3.actors.learner.pace import Desk
from tests.actors.learner import world
from tests.interfaces.place import Place, alive, eventually, in_session, kill, programs


@pytest.fixture(scope="module")
def victim(tmp_path_factory):
    with Place(tmp_path_factory.mktemp("victim") / "home", "[knowledge]\nstarter = false\n") as made:
        yield made


@contextmanager
def writes_go_on(place, user):
    """Two clients talk throughout. Neither may see an error, and all that they say must be kept, once."""
    acknowledged, enough = [], threading.Event()

    def tell(shelf):
        with place.client(user) as client:
            while not enough.is_set():
                text = f"My {shelf} shelf holds {len(acknowledged)} books."
                assert client.ask(text).kind == "ack"
                acknowledged.append(text)

    def await_more():
        wanted = len(acknowledged) + 6
        eventually(lambda: len(acknowledged) >= wanted or any(client.done() for client in clients))

    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(tell, shelf) for shelf in ("top", "bottom")]
        try:
            await_more()
            yield
            await_more()
        finally:
            enough.set()
    for client in clients:
        client.result()
    with place.client(user) as client:
        assert sorted(hit.text for hit in client.recall("shelf", k=1000)) == sorted(acknowledged)
        assert client.events(types="conversation.reply").num_rows == len(acknowledged)
    for event_type in ("conversation.utterance", "memory.statement"):
        assert sorted(place.texts(event_type, user)) == sorted(acknowledged)
    eventually(place.is_healthy)


def test_two_commands_starting_at_once_share_one_resident(victim):
    victim.run("down")
    commands = [victim.begin("up", "--json") for _ in range(2)]
    residents = [json.loads(command.communicate()[0])["pid"] for command in commands]
    daemons = [p.pid for p in psutil.process_iter(["cmdline"]) if str(victim.home.root) in (p.info["cmdline"] or ())]
    assert residents == daemons * 2


@pytest.fixture
def learning(victim):
    """Its test comes before any that ingests. From the next start on, nothing is learned unasked."""
    yield victim
    with victim.home.config.open("a") as config:
        config.write("[learner]\nbackground = false\n")


def test_it_learns_by_itself_at_the_lowest_priority_and_outlives_every_kill(learning, tmp_path):
    with learning.client() as client:
        assert "not grounded yet" in learning.run("learn", "status")
        client.ingest(world.written(tmp_path / "census.tsv", world.facts()))

        def job(other_than=None):
            return psutil.Process(eventually(lambda: (pid := client.learner.status().pid) != other_than and pid))

        first = job()
        assert (first.nice(), os.sched_getscheduler(first.pid)) == (19, os.SCHED_IDLE)
        kill(first)
        second = job(first.pid)
        kill(learning.actor("learner"))
        eventually(lambda: not alive([second]))

        waiting, resident = learning.begin("learn", "train"), learning.status().pid
        assert waiting.stderr.readline()  # its first word of progress
        waiting.send_signal(signal.SIGSTOP)  # or on a fast machine it might see the study end before the stop
        desk, checkpoint = Desk(learning.home), learning.home.learner / "checkpoint" / "stamp.json"
        eventually(lambda: desk.hurry() or checkpoint.exists() or not client.learner.status().behind)
        client.down()
        waiting.send_signal(signal.SIGCONT)
        assert "was stopped" in waiting.communicate()[1]
        assert waiting.returncode
        assert in_session(resident) == []

        found = learning.json("learn", "predict", "ada dorson", "speaks")
        assert found["candidates"][0]["name"] == "Dornish"
        assert "up to date" in learning.run("learn", "status")
        assert client.events(types="learner.study").num_rows == client.events(types="learner.seed").num_rows == 1
        assert "My best guess" in client.ask("Guess the nationality of Ada Dorson").text
        learned = client.learner.load()
        assert learned.net.knows("entity", learned.find("Dorne"))
        assert not any("jaxlib" in part.path for part in learning.actor("learner").memory_maps())


@pytest.mark.parametrize("name", ["writer", "knowledge", "memory", "agenda", "orchestrator"])
def test_a_killed_actor_comes_back_and_no_write_is_lost_or_doubled(victim, name):
    with writes_go_on(victim, user=name):
        resident, actor = victim.status().pid, victim.actor(name)
        kill(actor)
    assert victim.actor(name).pid != actor.pid
    assert victim.status().pid == resident


def test_a_killed_actor_comes_back_without_the_template(victim):
    with writes_go_on(victim, user="template"):
        writer = victim.actor("writer")
        kill(writer.parent(), writer)
    assert victim.actor("writer").parent().name() == "raylet"
    assert victim.actor("memory").is_running()


def test_a_full_disk_refuses_a_write_and_then_it_goes_on(victim):
    victim.run("ask", "My hat is brown.", "--user", "full")
    writer = victim.actor("writer")
    limits = writer.rlimit(resource.RLIMIT_FSIZE)
    writer.rlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    assert "disk is full" in victim.refusal("ask", "My coat is blue.", "--user", "full")
    writer.rlimit(resource.RLIMIT_FSIZE, limits)
    victim.run("ask", "My scarf is red.", "--user", "full")
    assert victim.texts("memory.statement", "full") == ["My hat is brown.", "My scarf is red."]


@pytest.mark.parametrize("target", ["resident", "everything", "raylet", "gcs_server"])
def test_a_killed_cluster_is_replaced_and_leaves_nothing_behind(victim, target):
    with writes_go_on(victim, user=target):
        resident = victim.status().pid
        names = {p: "resident" if p.pid == resident else name for p, (name, _) in programs(resident).items()}
        doomed = [p for p, name in names.items() if target in ("everything", name)]
        assert doomed
        kill(*doomed)
        eventually(lambda: victim.status().pid not in (resident, None))
    assert in_session(resident) == []


def test_down_ends_what_a_killed_resident_left_and_the_log_alone_brings_it_back(victim, tmp_path):
    (tmp_path / "atlas.tsv").write_text("Zubrowka\tcapital\tLutz\n")
    victim.run("ingest", tmp_path / "atlas.tsv")
    victim.run("ask", "My cat is called Tom.")
    digest, resident = victim.json("digest"), victim.status().pid
    kill(psutil.Process(resident))
    victim.run("down")
    assert in_session(resident) == []
    assert not victim.home.ray.exists()
    assert victim.json("log", "verify")["ok"]

    derived = set(victim.home.root.iterdir()) - {victim.home.log, victim.home.keys, victim.home.config}
    assert victim.home.cache in derived
    for folder in derived:
        shutil.rmtree(folder)
    assert victim.json("digest") == digest
    assert "Tom" in victim.run("ask", "What is my cat called?")


def test_an_ingest_outlives_its_actor(victim, tmp_path):
    rows = 60_000  # more than one chunk
    (file := tmp_path / "parts.tsv").write_text("".join(f"bolt {n}\tfits\tnut {n}\n" for n in range(rows)))
    victim.run("up")
    with victim.client() as client:
        before, knowledge, ingest = client.status().events, victim.actor("knowledge"), victim.begin("ingest", file)
        eventually(lambda: client.events(after=before).num_rows)
        kill(knowledge)
        assert ingest.wait() == 0
        bolts = "MATCH (e:Entity)-[f:Fact]->() WHERE e.name STARTS WITH 'bolt' RETURN count(f) AS n"
        assert client.cypher(bolts) == [{"n": rows}]
        assert client.events(types="knowledge.ingest", after=before).num_rows == 2
        again = client.ingest(file)
    assert (again.added, again.known) == (0, rows)


def test_down_ends_a_request_in_flight_and_that_does_not_start_it_again(victim):
    victim.run("up")
    before, resident = victim.status().events, victim.status().pid
    victim.actor("memory").suspend()
    stuck = victim.begin("ask", "My train is late.")
    eventually(lambda: victim.client().events(after=before).num_rows)
    victim.run("down")
    assert "was stopped" in stuck.communicate()[1]
    assert not victim.status().running
    assert in_session(resident) == []


def test_a_start_survives_ctrl_c_and_ends_at_down(place):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would pass on "ignore"
    interrupted, waiting = place.begin("up"), place.begin("up")
    signal.signal(signal.SIGINT, inherited)
    resident = eventually(lambda: place.status().pid)
    eventually(lambda: len(in_session(resident)) > 1)
    interrupted.send_signal(signal.SIGINT)
    assert interrupted.communicate()[1].strip() == ""
    assert interrupted.returncode == 130
    assert place.status().pid == resident

    place.run("down")
    assert "was stopped" in waiting.communicate()[1]
    assert in_session(resident) == []
    assert not place.status().running
