import ipaddress
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from max3.events.envelope import id_number
from tests.interfaces.place import BIN, PATIENCE_S, holding, in_session

ADDRESS = re.compile(r'inet_addr\("([^"]+)"\)|inet_pton\(AF_INET6, "([^"]+)"')


def is_loopback(text):
    address = ipaddress.ip_address(text)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@pytest.fixture
def collector():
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
        resident = place.status().pid
        sockets = [found for process in in_session(resident) for found in process.net_connections()]
        traced.communicate("\n", PATIENCE_S)  # strace ends only when every process has
    listening = {s.laddr.ip for s in sockets if s.status in (psutil.CONN_LISTEN, psutil.CONN_NONE) and s.laddr}
    contacted = {v4 or v6 for v4, v6 in ADDRESS.findall(trace.read_text())}
    assert listening
    assert contacted
    assert [address for address in listening | contacted if not is_loopback(address)] == []
    assert "htons(53)" not in trace.read_text()  # a resolver on loopback would pass the name on
    assert collector.bodies == []
    assert in_session(resident) == []


def test_a_turn_is_one_trace_across_actors_and_holds_no_personal_text(place, collector):
    place.env["MAX3_TELEMETRY__ENDPOINT"] = collector.url
    turn = place.json("ask", "My cat is called Whiskerton.", "--user", "Perpetua")["correlation_id"]
    place.run("members", "child", "Pip")
    untraced = [place.json("ask", "hello", "--user", user)["correlation_id"] for user in ("PIP", "guest")]
    place.run("recall", "cat", "--user", "pip")
    place.run("digest", MAX3_HOUSEHOLD__MEMBER="pip")
    place.run("down")
    assert not re.search("|".join([*untraced, "recall", "digest", "mark"]).encode(), b"".join(collector.bodies))
    spans = [
        (next(a.value.string_value for a in resource.resource.attributes if a.key == "service.name"), span)
        for body in collector.bodies
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans
        for scope in resource.scope_spans
        for span in scope.spans
        if int.from_bytes(span.trace_id) == id_number(turn)
    ]
    assert {"max3.resident", "max3.orchestrator", "max3.memory", "max3.writer"} <= {service for service, _ in spans}
    assert {a.value.string_value for _, span in spans for a in span.attributes} == {turn}
    known = {span.span_id for _, span in spans}
    assert [span.name for _, span in spans if span.parent_span_id not in known] == ["ask"]
    assert not re.search(b"(?i)whiskerton|perpetua", b"".join(collector.bodies))


def test_no_personal_text_reaches_the_logs_or_rays_folder(running, tmp_path):
    (file := tmp_path / "mine.tsv").write_text("".join(f"Snugglewort {n}\tis in\t{'drawer ' * 20}\n" for n in range(9)))
    with running.client("Perpetua") as client:
        client.ask("My cat is called Snugglewort.")
        client.ingest(file, user="Perpetua")
        assert "Snugglewort" in client.ask("What is my cat called?").text
        assert client.recall("Snugglewort")
    folders = running.home.process_log.parent, running.home.runtime, running.home.log
    assert holding("raylet", *folders)
    assert holding("Snugglewort", *folders) + holding("Perpetua", *folders) == []
    assert running.home.runtime.stat().st_mode & 0o777 == 0o700
