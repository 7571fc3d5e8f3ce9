from urllib.parse import urlsplit

import httpx
import pytest

from max3.sources.online import discover
from max3.sources.online.source import Need
from tests.stand_ins.web import StandIns


class Desk:
    """Puts questions to one source at a time, over real HTTP."""

    def __init__(self, web, http):
        self.web, self._http, self.sources, self._hosts = web, http, discover().sources, ()

    def _get(self, url, params):
        parts = urlsplit(url)
        assert (parts.scheme, parts.query, parts.fragment) == ("https", "", "")
        assert parts.hostname in self._hosts
        reply = self._http.get(self.web.url + parts.path, params=params)
        return None if reply.status_code == 404 else reply.raise_for_status()

    def json(self, url, params=None):
        return (reply := self._get(url, params)) and reply.json()

    def text(self, url, params=None):
        return (reply := self._get(url, params)) and reply.text

    def find(self, name, question, subject=None, **fields):
        source = self.sources[name]
        self._hosts = source.hosts
        query = source.query(Need(question, subject or question, **fields))
        assert query, f"{name} does not take “{question}”"
        return source.fetch(self, query)

    def say(self, name, question, subject=None, **fields):
        return (finding := self.find(name, question, subject, **fields)) and finding.summary


@pytest.fixture(scope="module")
def _desk():
    with (
        StandIns() as web,
        httpx.Client(headers={"User-Agent": "max3"}, follow_redirects=True, trust_env=False) as http,
    ):
        yield Desk(web, http)


@pytest.fixture
def desk(_desk):
    yield _desk
    refused = list(_desk.web.refused)
    _desk.web.mend()
    _desk.web.requests.clear()
    _desk.web.refused.clear()
    assert not refused
