"""One loopback server that plays all eight online services, from the made-up records in `made_up.py`.

    with StandIns() as web:
        Household(folder, sources={"urls": web.urls})
        web.fail("429", "malformed")  # the next two requests; `times=None` keeps the last fault up until `mend()`
        web.requests                  # what has been asked

Things to ask about: who is Orla Venn, who directed Glass Harbour, what does snorfle mean, the weather in Paris, Texas,
who sang Paper Lanterns, who wrote The Salt Orchard, papers on tidal lattices, the active ingredient in Zorbitol.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tests.stand_ins.services import ROUTES, Answer

HOSTS = (
    "en.wikipedia.org",
    "www.wikidata.org",
    "en.wiktionary.org",
    "geocoding-api.open-meteo.com",
    "api.open-meteo.com",
    "musicbrainz.org",
    "openlibrary.org",
    "export.arxiv.org",
    "rxnav.nlm.nih.gov",
)
FAULTS = {
    "429": Answer({"error": "Too many requests"}, 429),
    "500": Answer("Internal Server Error", 500),
    "503": Answer("Service Unavailable", 503),
    "empty": Answer(""),
    "malformed": Answer('{"title": "Orla Venn", "extr'),
    "html": Answer("<html><body>Log in to use this network</body></html>"),
    "wrong shape": Answer({"unexpected": []}),
}
LONGEST_STALL_S = 60


class Seen(NamedTuple):
    service: str
    path: str  # still percent-encoded
    params: dict[str, str]
    agent: str


class StandIns:
    def __init__(self):
        self.requests: list[Seen] = []
        self.refused: list[Seen] = []  # those that the real service would have called bad
        self.retry_after = "1"
        self.stalled = threading.Event()  # set once a request is being held
        self._faults, self._lasting, self._only = [], None, None
        self._released, self._lock = threading.Event(), threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_ins = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.urls = dict.fromkeys(HOSTS, self.url)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.mend()
        self._server.shutdown()
        self._server.server_close()

    def fail(self, *faults, times=1, service=None):
        """Each is a key of FAULTS, an `Answer`, "stall" (until `mend`), "hang up", or None for a sound reply."""
        with self._lock:
            self._faults, self._only = list(faults) * (times or 1), service
            self._lasting = None if times else faults[-1]
            self._released = threading.Event() if self._released.is_set() else self._released

    def mend(self):
        """No more faults. Stalled requests get their replies."""
        with self._lock:
            self._faults, self._lasting = [], None
            self.stalled.clear()
            self._released.set()

    def answer(self, target, agent):
        parts = urlsplit(target)
        prefix = next((prefix for prefix in ROUTES if parts.path.startswith(prefix)), None)
        service, play = ROUTES.get(prefix, ("", None))
        seen = Seen(service, parts.path, dict(parse_qsl(parts.query, keep_blank_values=True)), agent)
        with self._lock:
            self.requests.append(seen)
            is_hit, released = self._only in (None, service), self._released
            fault = (self._faults.pop(0) if self._faults else self._lasting) if is_hit else None
        if fault == "stall":
            self.stalled.set()
            released.wait(LONGEST_STALL_S)
        elif fault == "hang up":
            return None
        elif fault:
            return fault if isinstance(fault, Answer) else FAULTS[fault]
        if not agent or agent.startswith("python-"):
            answer = Answer("Please set a user-agent", 403, is_refusal=True)
        else:
            answer = play(parts.path.removeprefix(prefix), seen.params) if play else Answer("", 404, is_refusal=True)
        if answer.is_refusal:
            self.refused.append(seen)
        return answer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        web = self.server.stand_ins
        if (answer := web.answer(self.path, self.headers.get("User-Agent", ""))) is None:
            return
        is_text = isinstance(answer.body, str)
        body = (answer.body if is_text else json.dumps(answer.body)).encode()
        try:
            self.send_response(answer.status)
            self.send_header("Content-Type", f"{'text/plain' if is_text else 'application/json'}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            if answer.status == 429 and web.retry_after:
                self.send_header("Retry-After", web.retry_after)
            if answer.location:
                self.send_header("Location", answer.location)
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass  # the client gave up, as it should on a stall

    def log_message(self, *_):
        pass
