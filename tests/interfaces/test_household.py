"""Forgetting, members, export, chat and backups, through the real command line and Ray."""

import json
import os
import pty
import re
import select
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from max3.events.privacy import Erased
from max3.storage.log.reader import LogReader
from tests.interfaces.local import opened
from tests.interfaces.place import BIN, PATIENCE_S, eventually, in_session, kill
from tests.remains import in_files, in_payloads, in_tables


@pytest.fixture
def house(running):
    return running


def confide(client, thing, secret):
    """Told, shared, asked about and repeated back."""
    client.ask("hello", user="ben")
    client.ask(f"my {thing} code is {secret}")
    client.ask(f"share the {thing} code with ben")
    assert secret in client.ask(f"what's my {thing} code").text
    assert secret in client.ask("how do you know that").text
    assert secret in client.ask(f"what's the {thing} code", user="ben").text
    client.ask(f"is my {thing} code {secret}")


def remains(place, secret):
    home = place.home
    return [*in_files(secret, home.root, home.runtime), *in_tables(secret, home), *in_payloads(secret, home)]


def test_a_forgotten_secret_is_nowhere_even_if_max_is_killed_midway(house):
    calm, rushed = "qz8352xv", "wk7461jy"
    with house.client() as client:
        client.ask("my bike is a Brompton")
        confide(client, "gate", calm)
        confide(client, "safe", rushed)
        client.replay()  # which writes the tables
        assert in_tables(calm, house.home)
        assert in_payloads(calm, house.home)

        assert client.ask("forget my gate code").kind == "ack"
        assert remains(house, calm) == []

        # All is held still once the tombstone can be read, which is before the tables have been rewritten.
        log, slots, memory = LogReader(house.home), house.home.keys / "slots", house.actor("memory")
        processes, start, before = in_session(client.status().pid), log.position(), slots.read_bytes()
        with ThreadPoolExecutor() as pool:
            forgetting = pool.submit(client.ask, "forget my safe code")
            deadline = time.monotonic() + PATIENCE_S
            while log.position() < start + 2 and time.monotonic() < deadline:
                pass
            for process in (memory, *processes):
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            with slots.open("r+b") as file:  # and as if before any key had been destroyed
                file.write(before)
            is_logged = bool(list(log.events(start, types=[Erased])))
            kill(*processes)
            assert (is_logged, forgetting.result().kind) == (True, "ack")
        client.up()
        assert remains(house, rushed) == []

        digest = client.digest()
        assert client.replay().digest == digest
        assert remains(house, calm) + remains(house, rushed) == []
        for user in ("ana", "ben"):
            assert client.ask("what's the safe code", user=user).kind == "unknown"
        assert "Brompton" in client.ask("what is my bike").text
    assert house.json("log", "verify")["ok"]


def test_memories_and_export_show_a_member_their_own_and_nobody_elses(house):
    with house.client("dora") as client:
        client.ask("my pet is a \x9bgecko", user="eli")
        client.ask("the shed code is 5512")
        client.ask("share the shed code with eli")
        client.ask("remind me tomorrow at noon to water the fern")
    held = house.json("memories", "--user", "Dora")["memories"]
    assert [found["shared_with"] for found in held if found["kind"] == "fact"] == [["eli"]]
    assert "shared with eli" in house.run("memories", "--user", "dora")
    text = house.run("export", "--user", "dora")
    export = json.loads(text)
    assert (export["member"], export["memories"]) == ("dora", held)
    assert export["turns"][0]["said"] == "the shed code is 5512"
    assert all(turn["reply"] for turn in export["turns"])
    assert "water the fern" in str(held)
    assert "gecko" not in text
    assert not re.search(r"\b5512\b|\x9b", house.run("export", "--user", "eli"))
    assert "guest" in house.refusal("export", "--user", "guest")
    assert house.json("ask", "my name is Sam", "--user", "guest")["kind"] == "refusal"


def test_members_are_listed_marked_and_removed(house):
    house.run("ask", "my hamster is called Zigglesworth", "--user", "finn")
    assert house.run("members", "child", "Finn") == "finn is marked as a child.\n"
    assert "finn (child)\n" in house.run("members")
    assert "--yes" in house.refusal("members", "remove", "finn")
    assert "no member" in house.refusal("members", "remove", "fin", "--yes")
    house.run("members", "remove", "finn", "--yes")
    assert not {"finn", "guest"} & {member.name for member in house.client().members()}
    assert remains(house, "Zigglesworth") + in_payloads("finn", house.home) == []


def test_chat_speaks_unasked_and_leaves_the_line_being_typed(house):
    ours, theirs = pty.openpty()
    ends, shown = dict.fromkeys(("stdin", "stdout", "stderr"), theirs), bytearray()

    def await_text(text):
        def is_shown():
            if select.select([ours], [], [], 0)[0]:
                shown.extend(os.read(ours, 4096))
            return text.encode() in shown

        eventually(is_shown)

    with subprocess.Popen([BIN / "max3", "chat", "--user", "gus"], env=house.env | {"TERM": "xterm"}, **ends) as chat:
        try:
            await_text("you> ")
            os.write(ours, b"my boat is called Mar")
            await_text("called Mar")
            house.client("gus").ask("set a pasta timer for 1 second")
            await_text("pasta")
            os.write(ours, b"igold\nexit\n")
            await_text("stays running")
        finally:
            chat.kill()
    os.close(ours)
    os.close(theirs)
    assert shown.count(b"pasta") == 1
    assert "my boat is called Marigold" in house.texts("conversation.utterance", "gus")
    assert house.client("gus").notices() == []


def test_a_backup_of_a_running_home_restores_without_what_was_forgotten_since(house, tmp_path):
    with house.client("ida") as client:
        client.ask("my kayak is a Wavehopper")
        client.ask("my locker code is zx9911pq")
        assert house.json("backup", tmp_path / "copy")["events"] == client.status().events
        client.ask("forget my locker code")
        assert "not a MAX backup" in house.refusal("restore", tmp_path)
        assert client.status().running
        assert "is kept in" in house.run("restore", tmp_path / "copy", "--aside", tmp_path / "newer")
        assert (client.notices(), client.status().running) == ([], False)
    with opened(house.home.root) as restored:
        assert "Wavehopper" in restored.ask("what is my kayak", "ida").text
    assert remains(house, "zx9911pq") == []
