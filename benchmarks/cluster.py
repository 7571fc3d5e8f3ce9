"""All three roles on a second node, which is cut off and killed: python -m benchmarks.cluster [--long-cut]

It needs root, iproute2, both extras and their models. Each line is a check, and a failed one ends the run.
"""

import argparse
import json
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
import soundfile

from max3.actors.runtime.roles.report import ROLES
from max3.config.offline import stay_offline
from max3.events.voice import Tuning
from tests.actors.learner import world
from tests.interfaces.machines import ADDRESS, HOME_IP, NODE_IP, Machines
from tests.interfaces.place import PATIENCE_S, Place, eventually, holding, in_session, kill

CONFIG = "[knowledge]\nstarter = false\n[learner]\nbackground = false\n"
RAY_GIVES_UP_S = 100
# Ray's own command, which `stay_offline` and the file in its home keep from asking any other host.
UNGUARDED = f"""sh -ec 'echo {{}} > ~/ray_bootstrap_config.yaml; RAY_AUTH_MODE=disabled ray start --head --block \
--node-ip-address={HOME_IP} --temp-dir="$HOME" --include-dashboard=false --num-cpus=0 --num-gpus=0 \
--resources={{\\"TPU\\":0}}'"""


@contextmanager
def check(claim):
    began = time.monotonic()
    yield
    print(f"{time.monotonic() - began:6.1f} s  {claim}", flush=True)


class Scenario:
    def __init__(self, machines, folder):
        from tests.samples.sights import filmed, make_pack, photo, picture, saved
        from tests.samples.speech import spoken

        self.machines, self.place, self.folder, self.codes = machines, machines.place, folder, []
        self.cat, self.face = saved(folder / "cat.png", photo("chelsea")), saved(folder / "ana.png", picture("ana"))
        self.film = filmed(folder / "camera.avi", [picture("ana", pose=1)] * 2)
        soundfile.write(folder / "question.wav", spoken("What is two plus three?"), 16_000)
        sight = f'[vision]\nenabled = true\non_watch_node = true\ncamera = "{self.film}"\n'
        self.place.home.config.write_text(f'{CONFIG}{sight}[models]\nfaces = "{make_pack(folder / "pack")}"\n')
        self.ana = self.place.client()

    def calls(self, role):
        return self.machines.roles()[role].calls

    def voiced(self):
        return self.ana.roles.voiced("ana", [], "Your locker code is zanzibar.", Tuning())

    def typed(self):
        """A write, and how long it took."""
        self.codes.append(f"{7000 + len(self.codes)}")
        began = time.monotonic()
        assert self.ana.ask(f"The code of locker {len(self.codes)} is {self.codes[-1]}.").kind == "ack"
        return time.monotonic() - began

    def typed_until_home(self):
        times = [self.typed()]
        while any(role.node for role in self.machines.roles().values()):
            times.append(self.typed())
            time.sleep(0.2)
        print(f"          {len(times)} typed turns: median {median(times) * 1000:.0f} ms, most {max(times) * 1000:.0f}")

    def start(self):
        self.machines.begin_head()
        self.machines.start_max()
        with check("a node with a wrong token is turned away"):
            self.machines.begin_node(ROLES, token="0" * 64)
            assert self.machines.node.wait(PATIENCE_S) == 1
            assert "doesn't hold it" in self.machines.output.read_text()
            assert len(self.place.status().nodes) == 1
            self.machines.end(self.machines.node)
        with check("a node joins, and has the three roles"):
            self.machines.begin_node(ROLES)
            self.machines.await_roles(NODE_IP, *ROLES)
        self.place.run("members", "child", "pip")
        self.typed()

    def think(self):
        with check("think: a net is trained there"):
            self.ana.ingest(world.written(self.folder / "first.tsv", world.facts()))
            assert self.ana.learner.train().held_out.mrr > 0.8
            assert self.calls("think") > 2
        with check("think: a trial runs there"):
            before = self.calls("think")
            self.place.run("learn", "tune")
            assert self.calls("think") > before

    def is_spoken_there(self, user):
        before, out = self.calls("speak"), self.folder / "reply.wav"
        self.place.run("voice", "turn", self.folder / "question.wav", "--no-wake", "--user", user, "--out", out)
        assert soundfile.info(out).duration > 0.3
        return self.calls("speak") > before

    def speak(self):
        eventually(self.voiced)
        with check("speak: ana's reply is made there"):
            eventually(lambda: self.is_spoken_there("ana"))  # a node that is slow just then leaves it to home
        for user in ("pip", "guest"):
            with check(f"speak: {user}'s reply is made at home"):
                assert not self.is_spoken_there(user)
                assert self.machines.roles()["speak"].problem is None  # so it wasn't tried either

    def watch(self):
        with check("watch: the camera is read there alone, and Ana is recognised"):
            self.ana.sight.enroll("ana", [self.face])
            assert [face.member for face in self.ana.sight.look().faces] == ["ana"]
            assert any(self.has_camera(process) for process in in_session(self.machines.node.pid))
            assert not any(self.has_camera(process) for process in in_session(self.machines.head.pid))
        self.ana.sight.sleep()
        for user, goes in (("ana", True), ("pip", False), ("guest", False)):
            with check(f"watch: the cat in {user}'s picture is found {'there' if goes else 'at home'}"):
                before = self.calls("watch")
                assert "cat" in self.ana.sight.look(self.cat, user=user).text
                assert (self.calls("watch") > before) == goes
        self.ana.sight.wake()

    def has_camera(self, process):
        return any(file.path == self.film for file in process.open_files())

    def lose(self, how, lose, restore):
        """In the middle of a study."""
        more = [(f"{how} {subject}", relation, target) for subject, relation, target in world.facts()]
        self.ana.ingest(world.written(self.folder / f"{how}.tsv", more))
        before = self.calls("think")
        with ThreadPoolExecutor() as pool:
            training = pool.submit(self.place.client().learner.train)
            eventually(lambda: self.calls("think") > before + 1)
            assert not training.done()
            with check(f"{how}: every role is at home"):
                lose()
                with check(f"{how}: a phrase is left to home"):
                    assert self.voiced() is None
                self.typed_until_home()
            with check(f"{how}: the camera is said to be unavailable, and a picture is seen at home"):
                assert "unavailable" in self.ana.ask("What do you see?").text
                assert "cat" in self.ana.sight.look(self.cat).text
            with check(f"{how}: the study ends at home"):
                assert training.result().state == "up to date"
        with check(f"{how}: the node returns, and has the three roles"):
            restore()
            self.machines.await_roles(NODE_IP, *ROLES)
        self.works_again(how)

    def works_again(self, how):
        with check(f"{how}: it speaks and watches again"):
            eventually(self.voiced)
            assert "you" in self.ana.ask("Who's there?").text

    def long_cut(self):
        self.machines.cut()
        time.sleep(RAY_GIVES_UP_S)
        assert "has left the cluster" in self.place.run("status")
        self.typed()
        with check(f"after a cut of {RAY_GIVES_UP_S} s, the node is back by itself"):
            self.machines.mend()
            self.machines.await_roles(NODE_IP, *ROLES)
        self.works_again("long cut")

    def crash(self):
        with check("after a kill of the resident, a plain command rejoins the cluster"):
            kill(psutil.Process(self.place.status().pid))
            assert self.machines.at_home("ask", "hello").returncode == 0
            self.machines.await_roles(NODE_IP, *ROLES)

    def audit(self):
        with check(f"all {len(self.codes)} acknowledged writes are there, and a replay gives the same digest"):
            held = " ".join(memory.text for memory in self.ana.memories())
            assert all(code in held for code in self.codes)
            assert self.ana.digest() == self.ana.replay().digest
        with check("the node's folder holds no phrase"):
            assert holding("zanzibar", self.machines.node_dir) == []
        logged = map(json.loads, self.ana.events(types="upkeep.repair.made")["payload"].to_pylist())
        print("Logged:", dict(Counter(f"{repair['fault']} {repair['outcome']}" for repair in logged)))

    def lose_the_cluster(self):
        with check("with the whole cluster gone, MAX starts by itself and says so"):
            kill(psutil.Process(self.place.status().pid))
            for shell in (self.machines.node, self.machines.head):
                self.machines.end(shell)
            done = self.machines.at_home("ask", "What is the code of locker 1?")
            assert self.codes[0] in done.stdout
            assert "could not rejoin" in done.stderr
        self.place.run("down")

    def without_a_token(self):
        self.machines.begin_head(UNGUARDED)
        eventually(lambda: "Ray runtime started" in self.machines.output.read_text())
        with check("a cluster without a token is refused by MAX and by a node, though both have one"):
            assert "asks for no token" in self.machines.at_home("up", "--ray-address", ADDRESS).stderr
            self.machines.begin_node(ROLES)
            assert self.machines.node.wait(PATIENCE_S) == 1
            assert "asks for no token" in self.machines.output.read_text()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long-cut", action="store_true", help="also a cut so long that Ray gives the node up")
    options = parser.parse_args()
    stay_offline()
    with tempfile.TemporaryDirectory() as folder, Place(Path(folder) / "home") as place, Machines(place) as machines:
        scenario = Scenario(machines, Path(folder))
        scenario.start()
        scenario.think()
        scenario.speak()
        scenario.watch()
        scenario.lose("cut", machines.cut, machines.mend)
        scenario.lose("killed", lambda: machines.end(machines.node), lambda: machines.begin_node(ROLES))
        if options.long_cut:
            scenario.long_cut()
        scenario.crash()
        scenario.audit()
        scenario.lose_the_cluster()
        scenario.without_a_token()


if __name__ == "__main__":
    main()
