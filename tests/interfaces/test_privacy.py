import ipaddress
import os
import pty
import re
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import psutil
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from max3.events.envelope import id_number
from tests.interfaces.place import BIN, PATIENCE_S, Place, in_session

ADDRESS = re.compile(r'inet_addr\("([^"]+)"\)|inet_pton\(AF_INET6, "([^"]+)"')


def is_loopback(text):
    address = ipaddress.ip_address(text)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@contextmanager
def collecting():
    """An OTLP/HTTP collector on loopback, which keeps the requests' bodies."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200 if self.path == "/v1/traces" else 404)
            self.send_header("Content-Length", "0")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def collector():
    with collecting() as server:
        yield server


@pytest.fixture(scope="module")
def unusual(tmp_path_factory):
    """One start for two tests: from a terminal, with telemetry on, and with no model and no hub."""
    folder = tmp_path_factory.mktemp("unusual")
    with collecting() as collector, Place(folder / "home") as place, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {"HF_HUB_CACHE": str(folder / "hub"), "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        place.env |= hub | {"NO_PROXY": "*", "no_proxy": "*", "MAX3_TELEMETRY__ENDPOINT": collector.url}
        screen, terminal = pty.openpty()
        with subprocess.Popen([BIN / "max3", "up"], env=place.env | {"TERM": "xterm"}, stderr=terminal) as up:
            os.close(terminal)
            shown = b""
            with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as stream:
                while chunk := stream.read(4096):
                    shown += chunk
        assert up.returncode == 0
        yield SimpleNamespace(place=place, collector=collector, shown=shown)


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_it_contacts_nobody_listens_on_loopback_alone_and_leaves_no_process(place, collector, tmp_path):
    trace, file = tmp_path / "trace", tmp_path / "atlas.tsv"
    file.write_text("Zubrowka\tcapital\tLutz\n")
    script = '"$0" ingest "$1" && "$0" ask "My cat is called Tom." && "$0" recall cat && echo talked && read _'
    strace = ["strace", "-f", "--seccomp-bpf", "-s0", "-e", "trace=connect,sendto,sendmsg,sendmmsg", "-o", trace]
    with subprocess.Popen(
        [*strace, "sh", "-c", f'{script}; "$0" down', BIN / "max3", file],
        env=place.env | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url},  # meant for other programs
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as traced:
        assert "talked\n" in traced.stdout
        resident, sockets = place.status().pid, []
        for process in in_session(resident):
            with suppress(psutil.NoSuchProcess):  # Ray ends its spare workers
                sockets += process.net_connections()
        traced.communicate("\n", PATIENCE_S)  # strace ends only when every process has
    listening = {s.laddr.ip for s in sockets if s.status in (psutil.CONN_LISTEN, psutil.CONN_NONE) and s.laddr}
    contacted = {v4 or v6 for v4, v6 in ADDRESS.findall(trace.read_text())}
    assert listening
    assert contacted
    assert [address for address in listening | contacted if not is_loopback(address)] == []
    assert "htons(53)" not in trace.read_text()  # a resolver on loopback would pass the name on
    assert collector.bodies == []
    assert in_session(resident) == []


def test_with_no_model_and_no_hub_it_says_so_and_finds_memories_by_their_words(unusual):
    place = unusual.place
    assert "when online" in place.attempt("models", "fetch").stderr
    assert b"Starting MAX" in unusual.shown
    assert b"max3 models fetch" in unusual.shown
    place.run("ask", "My cat is called Tom.")
    assert "Tom" in place.run("recall", "cat")
    assert "Retrying" not in place.home.process_log.read_text()


def test_a_turn_is_one_trace_across_actors_and_holds_no_personal_text(unusual):
    place, collector, began = unusual.place, unusual.collector, time.time_ns()
    turn = place.json("ask", "My cat is called Whiskerton.", "--user", "Perpetua")["correlation_id"]
    place.run("members", "child", "Pip")
    untraced = [place.json("ask", "hello", "--user", user)["correlation_id"] for user in ("PIP", "guest")]
    place.run("recall", "cat", "--user", "pip")
    place.run("digest", MAX3_HOUSEHOLD__MEMBER="pip")
    place.run("down")
    sent = [
        (next(a.value.string_value for a in resource.resource.attributes if a.key == "service.name"), span)
        for body in collector.bodies
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans
        for scope in resource.scope_spans
        for span in scope.spans
        if span.start_time_unix_nano > began
    ]
    assert not re.search("|".join([*untraced, "recall", "digest", "mark"]), str(sent))
    spans = [(service, span) for service, span in sent if int.from_bytes(span.trace_id) == id_number(turn)]
    assert {"max3.resident", "max3.orchestrator", "max3.memory", "max3.writer"} <= {service for service, _ in spans}
    assert {a.value.string_value for _, span in spans for a in span.attributes} == {turn}
    known = {span.span_id for _, span in spans}
    assert [span.name for _, span in spans if span.parent_span_id not in known] == ["ask"]
    assert not re.search(b"(?i)whiskerton|perpetua", b"".join(collector.bodies))
