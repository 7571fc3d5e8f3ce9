import json
import subprocess
import sys
from contextlib import ExitStack
from datetime import datetime

import psutil
import pytest

from max3.config.errors import MaxError
from max3.interfaces import client, processes
from max3.interfaces.cli import cli
from max3.storage.log.reader import LogReader
from tests.interfaces.local import opened, resident_of
from tests.interfaces.place import holding


def test_status_and_down_never_start_it(place):
    status = place.json("status")
    assert (status["running"], status["events"], status["actors"]) == (False, 0, [])
    assert place.json("down") == {"running": False}
    assert list(place.home.root.iterdir()) == [place.home.config]


def test_up_reports_every_actor(running):
    status = running.json("up")
    assert status["running"]
    assert status["events"] > 0
    assert {"writer", "knowledge", "memory", "orchestrator"} <= {actor["name"] for actor in status["actors"]}
    for actor in status["actors"]:
        assert actor["healthy"]
        assert psutil.pid_exists(actor["pid"])
        assert 0 <= actor["position"] <= status["events"]
    assert running.json("status")["pid"] == status["pid"]


def test_a_very_long_home_works_and_is_private(running):
    assert len(running.json("status")["home"]) > 400
    assert running.home.root.stat().st_mode & 0o777 == 0o700


def test_an_answer_cites_its_source(running):
    reply = running.json("ask", "What is the capital of Zubrowka?")
    assert "Lutz" in reply["text"]
    assert reply["kind"] == "answer"
    assert reply["intent"]
    assert 0 < reply["confidence"] <= 1
    assert len(reply["correlation_id"]) == 26
    source = reply["sources"][0]
    assert source["source"] == "atlas"
    assert datetime.fromisoformat(source["retrieved_at"]).tzinfo
    assert source["event_id"] in running.client().events(types="knowledge")["id"].to_pylist()


def test_a_batch_answers_each_line_before_it_reads_the_next(running):
    batch, kinds = running.begin("ask", "--batch"), []
    for say, user in [("My bike is in the shed.", "bo"), ("Where is my bike?", "bo"), ("Where is my bike?", "cy")]:
        print(json.dumps({"say": say, "user": user, "at": "2027-03-01T09:00"}), file=batch.stdin, flush=True)
        kinds.append(json.loads(batch.stdout.readline())["kind"])
    assert batch.communicate() == ("", "")
    assert batch.returncode == 0
    assert kinds == ["ack", "answer", "unknown"]


def test_a_batch_goes_on_past_bad_lines_and_then_fails(running):
    bad = ["{", "[]", '{"say": 5}', '{"say": "hi", "usr": "bo"}', '{"say": "hi", "at": "soon"}']
    done = running.attempt("ask", "--batch", stdin="\n".join([*bad, '{"say": "hello"}']))
    assert ["error" in json.loads(line) for line in done.stdout.splitlines()] == [True] * len(bad) + [False]
    assert done.returncode == 1
    assert done.stderr.startswith("max3: 5 failed, the first on line 1")


def test_recall_finds_only_the_members_own_words(running):
    running.run("ask", "My piano teacher is Mrs Okafor.", "--user", "Di", "--at", "2027-03-01T09:00Z")
    (hit,) = running.json("recall", "piano", "--user", "di", "-k", 1)["hits"]
    assert hit.keys() == {"id", "text", "time", "score", "source", "speaker", "outdated"}
    assert (hit["text"], hit["time"]) == ("My piano teacher is Mrs Okafor.", "2027-03-01T09:00:00Z")
    queries = '{"query": "piano", "user": "di", "k": 1}\n{"query": "piano", "user": "stranger"}\n'
    assert running.json_lines("recall", "--batch", stdin=queries) == [{"hits": [hit]}, {"hits": []}]


def test_ingesting_twice_adds_nothing(running, tmp_path):
    (file := tmp_path / "pets.csv").write_text("Snowy,owner,Tintin\nDogmatix,owner,Obelix\nhalf a,row\n")
    before, first = running.json("digest"), running.json("ingest", file, "--format", "triples")
    after, second = running.json("digest"), running.json("ingest", file)
    assert [(r["added"], r["known"], r["rejected"]) for r in (first, second)] == [(2, 0, 1), (0, 2, 1)]
    assert before != after == running.json("digest")


def test_replay_gives_the_same_digest(running):
    running.run("ask", "My kite is red.")
    digest, replayed = running.json("digest")["digest"], running.json("replay")
    assert replayed.keys() == {"events", "digest", "seconds"}
    assert (replayed["digest"], replayed["events"]) == (digest, running.status().events)


def test_a_replay_into_the_past_answers_as_of_then_and_keeps_no_personal_text(running, tmp_path, monkeypatch, capsys):
    """The earlier MAX runs in this process. The notebook on the log runs one on Ray."""
    running.run("ask", "My parrot is called Quillfeather.", "--user", "ed")
    then, digest = running.status().events, running.json("digest")["digest"]
    running.run("ask", "My tortoise is called Slowcoach.", "--user", "ed")
    folder, stopped = tmp_path / "past", []
    monkeypatch.setenv("MAX3_HOME", str(running.home.root))
    monkeypatch.setattr(processes, "stop", lambda home: stopped.append(home.root))
    with ExitStack() as stack:
        monkeypatch.setattr(client, "Resident", lambda home, **_: resident_of(stack.enter_context(opened(home))))
        cli.main(["replay", "--until", str(then), "--into", str(folder), "--json"], standalone_mode=False)
    replayed = json.loads(capsys.readouterr().out)
    assert (replayed["events"], replayed["digest"], stopped) == (then, digest, [folder])
    with opened(folder) as past:
        assert "Quillfeather" in past.ask("What is my parrot called?", "ed").text
        assert past.ask("What is my tortoise called?", "ed").kind == "unknown"
        assert past.ask("My newt is called Isaac.", "ed").kind == "refusal"
        with pytest.raises(MaxError, match="read-only"):
            past.ingest(None, format="wordnet")
    assert LogReader(past.home).position() == then
    assert not holding("Quillfeather", folder)


def test_tail_filters_by_type_and_hides_other_members(running):
    running.run("ask", "My safe word is marmalade.", "--user", "flo")
    (event,) = running.json_lines("log", "tail", "--type", "conversation.utterance", "--user", "flo")
    assert (event["type"], event["payload"]["text"]) == ("conversation.utterance.heard", "My safe word is marmalade.")
    others = running.run("log", "tail", "-n", 100_000, "--user", "gus")
    assert "knowledge." in others
    assert "marmalade" not in others


def test_tail_follows(running):
    running.run("ask", "hello", "--user", "hal")
    tail = running.begin("log", "tail", "--follow", "--type", "*.heard", "--user", "hal")
    assert tail.stdout.readline().endswith("hello\n")
    running.run("ask", "good morning", "--user", "someone else")
    running.run("ask", "thank you", "--user", "hal")
    assert tail.stdout.readline().endswith("thank you\n")
    tail.terminate()


def test_show_tells_a_turn_to_its_owner_alone(running):
    turn = running.json("ask", "What is the capital of Freedonia?")["correlation_id"]
    story = running.run("log", "show", turn.lower())
    assert story.index("heard: What is the capital") < story.index("replied") < story.index("because:")
    assert {event["correlation_id"] for event in running.json("log", "show", turn)["events"]} == {turn}
    assert "no turn" in running.refusal("log", "show", turn, "--user", "gus")


def test_verify_works_while_it_runs_and_repair_does_not(running):
    verified = running.json("log", "verify")
    assert (verified["ok"], verified["events"]) == (True, running.status().events)
    assert "max3 down" in running.refusal("log", "repair")


def test_chat_through_a_pipe_survives_a_bad_line(running):
    lines = ["My car is a Skoda.", "", "x" * 20_000, "What is my car?", "exit", "My secret is never sent."]
    done = running.attempt("chat", "--user", "ivy", stdin="\n".join(lines))
    replies = [line for line in done.stdout.splitlines() if line.startswith("max> ")]
    assert len(replies) == 2
    assert "Skoda" in replies[1]
    assert "limit" in done.stderr
    assert done.returncode == 0


def test_the_command_line_imports_no_ray_and_no_engine(running):
    command = [sys.executable, "-X", "importtime", "-m", "max3", "ask", "hello"]
    report = subprocess.run(command, env=running.env, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"ray", "pyarrow", "numpy", "kuzu", "lancedb", "onnxruntime"})


def test_no_personal_text_reaches_the_logs_or_rays_folder(running, tmp_path):
    (file := tmp_path / "mine.tsv").write_text("".join(f"Snugglewort {n}\tis in\t{'drawer ' * 20}\n" for n in range(9)))
    with running.client("Perpetua") as resident:
        resident.ask("My cat is called Snugglewort.")
        resident.ingest(file, user="Perpetua")
        assert "Snugglewort" in resident.ask("What is my cat called?").text
        assert resident.recall("Snugglewort")
    folders = running.home.process_log.parent, running.home.runtime, running.home.log
    assert holding("raylet", *folders)
    assert holding("Snugglewort", *folders) + holding("Perpetua", *folders) == []
    assert running.home.runtime.stat().st_mode & 0o777 == 0o700
