"""Two machines on this one: network namespaces joined by a veth pair, with no route to anything else.

They run the commands of docs/cluster.md. The second can see neither the home folder nor the resident's socket.
"""

import os
import re
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.interfaces.place import BIN, PATIENCE_S, eventually, in_session, kill

MANUAL = (Path(__file__).parents[2] / "docs" / "cluster.md").read_text()
HEAD, UP, JOIN = re.findall(r"^(max3 (?:node|up) [^#\n]*?) *(?:#.*)?$", MANUAL, re.MULTILINE)[:3]
HOME_IP, NODE_IP, PORT = "10.0.0.1", "10.0.0.2", "6379"
ADDRESS = f"{HOME_IP}:{PORT}"
TOKEN = ".ray/auth_token"


def _living_in(account):
    return {"HOME": str(account), "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))}


def _ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


def can_be_made():
    """It takes root, iproute2 and a kernel that allows it."""
    if os.getuid() or not all(map(shutil.which, ("ip", "nsenter", "unshare"))):
        return False
    trial = ["unshare", "--net", "--mount", "ip", "link", "add", "wire", "type", "veth"]
    return subprocess.run(trial, capture_output=True).returncode == 0


class Machines:
    def __init__(self, place):
        self.place, name = place, f"max3-{secrets.token_hex(4)}"
        self._home, self._node = f"{name}-home", f"{name}-node"
        self._folder = Path(tempfile.mkdtemp(dir="/tmp"))
        self.home_dir, self.node_dir, self.output = (self._folder / each for each in ("h", "n", "output"))
        self._shells, self.head, self.node = [], None, None

    def __enter__(self):
        try:
            for space in (self._home, self._node):
                _ip(f"netns add {space}")
            _ip(f"-n {self._home} link add wire type veth peer name wire netns {self._node}")
            for space, address in ((self._home, HOME_IP), (self._node, NODE_IP)):
                for command in (f"address add {address}/30 dev wire", "link set wire up", "link set lo up"):
                    _ip(f"-n {space} {command}")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.place.attempt("down")
        for shell in self._shells:
            self.end(shell)
        for space in (self._home, self._node):
            subprocess.run(["ip", "netns", "delete", space], capture_output=True)
        shutil.rmtree(self._folder)

    def _begin(self, space, script, account, before=()):
        """Each machine's account has a home folder of its own, and the models."""
        account.mkdir(exist_ok=True)
        env = self.place.env | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", **_living_in(account)}
        command = ["nsenter", f"--net=/run/netns/{space}", *before, "sh", "-ec", script]
        with self.output.open("a") as output:
            self._shells.append(
                subprocess.Popen(command, env=env, stdout=output, stderr=output, start_new_session=True)
            )
        return self._shells[-1]

    def begin_head(self, command=HEAD, before=()):
        self.head = self._begin(self._home, f"exec {command}", self.home_dir, before)

    def start_max(self):
        eventually(lambda: UP in self.output.read_text() or self.head.poll() is not None)
        done = self.at_home(*UP.split()[1:])
        assert done.returncode == 0, self.output.read_text() + done.stderr

    def begin_node(self, roles, token=None, command=None, before=()):
        """It may be started while the head still is, and then waits for it."""
        made = self.home_dir / TOKEN
        (self.node_dir / TOKEN).parent.mkdir(parents=True, exist_ok=True)
        (self.node_dir / TOKEN).write_text(token or eventually(lambda: made.exists() and made.read_text()))
        hidden = (self.place.home.root, self.home_dir)
        script = "".join(f"mount -t tmpfs none '{folder}'\n" for folder in hidden)
        (sockets := self.node_dir / "tmp").mkdir(mode=0o700, exist_ok=True)
        script += f"mount --bind '{sockets}' '{self.place.home.runtime.parent}'\n"
        script += f"exec {command or JOIN.replace('think speak watch', ' '.join(roles))}"
        self.node = self._begin(self._node, script, self.node_dir, [*before, "unshare", "-m"])

    def at_home(self, *words, **env):
        """A command that may have to start MAX, which it must do on the home machine."""
        command = ["nsenter", f"--net=/run/netns/{self._home}", BIN / "max3", *words]
        env = self.place.env | _living_in(self.home_dir) | env
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE_S)

    def end(self, shell):
        """As a power cut would."""
        eventually(lambda: kill(*in_session(shell.pid)) or not in_session(shell.pid))
        shell.wait()

    def cut(self):
        """The far end stops answering to its address, so packets vanish and neither side is told."""
        _ip(f"-n {self._node} route add blackhole {HOME_IP}/32")

    def mend(self):
        _ip(f"-n {self._node} route delete blackhole {HOME_IP}/32")

    def roles(self):
        return {role.role: role for role in self.place.status().roles}

    def await_roles(self, node, *roles):
        eventually(lambda: (found := self.roles()) and all(found[role].node == node for role in roles))
