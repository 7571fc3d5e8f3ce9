import hashlib
import json
import shlex
import shutil
import socket
import subprocess
import sys
from functools import cache

import psutil
import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from max3.actors.reports import SILENT, ActorStatus, Status
from max3.actors.router.served import Identity, Served
from max3.config import extras
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.interfaces import doctor
from max3.interfaces.cli import cli
from max3.interfaces.doctor import actors, devices, install, models
from max3.storage import durable

LISTENER = "import socket, sys; s = socket.create_server(('0.0.0.0', 0)); print(flush=True); sys.stdin.read()"
FAULT, TRIED, NEEDS = cache(install._fault), install._tried, install._with_their_needs


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    """The engines and the voice's libraries take seconds to import."""
    monkeypatch.setattr(install, "ENGINES", ())
    monkeypatch.setattr(install, "_fault", FAULT)
    monkeypatch.setattr(install, "_tried", lambda *_: [])
    monkeypatch.setattr(install, "_with_their_needs", lambda core: core)
    for module in (install, devices, models):
        monkeypatch.setattr(module, "has_extra", lambda extra: False)


def failures(home):
    return {each.check: each for each in doctor.examine(home.root).findings if each.status == "failure"}


def contents(folder):
    return {path: (path.stat().st_mtime_ns, path.stat().st_mode) for path in folder.rglob("*")}


def test_a_missing_home_and_missing_extras_are_no_failure_and_nothing_is_made(tmp_path):
    result = CliRunner().invoke(cli, ["doctor", "--json"], env={"MAX3_HOME": str(tmp_path / "home")})
    found = json.loads(result.stdout)
    assert (result.exit_code, found["ok"], contents(tmp_path)) == (0, True, {})
    assert {each["check"] for each in found["findings"]} == {"settings", *doctor.CHECKS}
    assert {each["status"] for each in found["findings"] if each["check"] == "install"} == {"ok"}
    assert all(each["remedy"] for each in found["findings"] if each["status"] != "ok")


def test_several_faults_are_each_named_and_nothing_is_changed(household):
    home = household.home
    household.ask("my hat is brown")
    household.stop()
    segment = next(home.log.glob("*.arrows"))
    segment.write_bytes(segment.read_bytes().replace(b"conversation", b"conservation", 1))
    home.config.write_text("[voice")
    home.root.chmod(0o755)
    before, found = contents(home.root), failures(home)
    assert (set(found), found["log"].remedy) == ({"settings", "permissions", "log"}, "max3 log repair")
    result = CliRunner().invoke(cli, ["doctor"], env={"MAX3_HOME": str(home.root)})
    assert isinstance(result.exception, MaxError)
    assert ("$ max3 log repair" in result.stdout, contents(home.root)) == (True, before)
    subprocess.run(shlex.split(found["permissions"].remedy), check=True)
    assert set(failures(home)) == {"settings", "log"}


def test_what_the_settings_ask_for_must_be_there(tmp_path):
    (home := Home(tmp_path)).create()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        home.config.write_text(
            f'[vision]\nenabled = true\ncamera = "{tmp_path}/none"\n[models]\nembedder = "{tmp_path}"\n'
            f"[console]\nport = {taken.getsockname()[1]}"
        )
        assert set(failures(home)) == {"install", "devices", "models", "ports"}


def test_a_library_that_is_broken_or_missing_is_named(tmp_path, monkeypatch):
    (tmp_path / "kuzu.py").write_text("import os; os._exit(1)")
    monkeypatch.setattr(install, "_tried", TRIED)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "max3.storage.log.audit", None)
    monkeypatch.delitem(sys.modules, "max3.interfaces.doctor.log", raising=False)
    found = failures(Home(tmp_path / "home"))
    assert (set(found), found["install"].remedy.split()[-1]) == ({"install", "log"}, "kuzu")


def test_a_package_that_is_absent_or_out_of_bounds_is_named():
    faults = [install._fault(Requirement(line)) for line in ("click>=8", "click<1", "max3-has-no-such-package")]
    assert (faults[0], faults[1].endswith("MAX needs <1."), faults[2].endswith("not installed.")) == (None, True, True)


def test_what_a_package_needs_is_needed_too():
    assert "pydantic-core" in {each.name.replace("_", "-") for each in NEEDS([Requirement("fastapi")])}


def test_a_tool_install_is_mended_as_one(tmp_path, monkeypatch):
    (tmp_path / "uv-receipt.toml").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(extras, "has_extra", lambda extra: extra == "voice")
    assert extras.reinstall("ray", "vision") == "uv tool install --reinstall '.[vision,voice]'"
    with pytest.raises(MaxError, match="uv tool install"):
        extras.require_extra("vision")


def test_an_actor_that_is_silent_is_left_to_the_watchdog():
    silent = ActorStatus(name="memory", pid=None, position=None, healthy=False, problem=SILENT)
    (sign,) = actors._of_the_actors(Status(running=True, events=1, actors=[silent], home="", read_only=False))
    assert sign.status == "failure"
    assert "max3 down" not in sign.remedy


def test_a_fetched_file_that_was_cut_short_is_named(tmp_path, monkeypatch):
    blob = tmp_path / hashlib.sha256(b"weights").hexdigest()
    for name in ("tokenizer.json", "net.onnx"):
        (tmp_path / name).symlink_to(blob)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda _, name: str(tmp_path / name))
    model = models.Model("embedder", "some/model", ("tokenizer.json", "net.onnx"))
    blob.write_bytes(b"weights")
    assert models._found(Home(tmp_path), lambda: model).status == "ok"
    blob.write_bytes(b"weigh")
    assert models._found(Home(tmp_path), lambda: model).remedy.startswith(f"rm {blob}")


def test_a_lost_log_and_a_folder_that_cannot_be_written_are_named(household):
    home = household.home
    household.ask("my hat is brown")
    household.stop()
    shutil.rmtree(home.log)
    home.process_log.parent.chmod(0o500)
    found = " ".join(each.detail for each in doctor.examine(home.root).findings if each.status == "failure")
    home.process_log.parent.chmod(0o700)
    assert f"{home.log} is gone" in found
    assert f"can't read and write {home.process_log.parent}" in found


def test_a_process_of_its_own_that_listens_beyond_loopback_is_a_failure(tmp_path):
    home, pipes = Home(tmp_path / "home"), dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-S", "-c", LISTENER], **pipes) as server:
        server.stdout.readline()
        assert failures(home) == {}  # it is not MAX's yet
        home.serving.mkdir(parents=True)
        Served(model="any", state="ready", supervisor=Identity.of(psutil.Process(server.pid))).write(home)
        try:
            assert "0.0.0.0" in failures(home)["ports"].detail
        finally:
            shutil.rmtree(home.runtime)


def test_folders_that_a_command_makes_are_private_whatever_the_umask(tmp_path):
    (home := Home(tmp_path / "home")).create()
    durable.replace(home.keys / "slots", b"")
    assert failures(home) == {}
