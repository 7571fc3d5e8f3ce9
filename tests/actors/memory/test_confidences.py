"""Three people tell, share, unshare and forget in any order, across restarts and replays: no leak, and no loss."""

import re
import shutil
import tempfile
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from max3.config.home import Home
from max3.storage.log.audit import audit
from max3.storage.log.fork import fork
from max3.storage.log.view import LogView
from tests.household import Household
from tests.remains import in_payloads

PEOPLE = ("ana", "ben", "cleo")
THINGS = ("garage", "shed", "greenhouse", "bike", "attic", "cellar")
people, choices = st.sampled_from(PEOPLE), st.randoms(use_true_random=False)


@dataclass
class Secret:
    owner: str
    thing: str
    code: str
    readers: set[str] = field(default_factory=set)  # besides its owner


def codes_in(text):
    return set(re.findall(r"(?<![\w.:])7\d{3}(?!\w)", text))


class Confidences(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.home, self.past = Household(self.folder / "home", embed=False), None
        self.secrets, self.codes = {}, map(str, count(7131, 13))

    def teardown(self):
        for home in filter(None, (self.home, self.past)):
            home.stop()
        shutil.rmtree(self.folder)

    def allowed(self, reader):
        return {secret.code for secret in self.secrets.values() if reader in {secret.owner, *secret.readers}}

    def order(self, said, user):
        assert self.home.ask(said, user).kind == "ack", said

    def pick(self, choice):
        return choice.choice(list(self.secrets.values()))

    @initialize(choice=choices)
    def gather(self, choice):
        for person in PEOPLE:
            self.tell(person, choice)

    @precondition(lambda self: len(self.secrets) < len(THINGS))
    @rule(owner=people, choice=choices)
    def tell(self, owner, choice):
        thing = choice.choice([thing for thing in THINGS if thing not in self.secrets])
        secret = self.secrets[thing] = Secret(owner, thing, next(self.codes))
        self.order(f"the {thing} code is {secret.code}", owner)

    @precondition(lambda self: self.secrets)
    @rule(choice=choices, audience=st.sampled_from([*PEOPLE, "everyone"]), is_asked=st.booleans())
    def share(self, choice, audience, is_asked):
        if audience != (secret := self.pick(choice)).owner:
            self.order(f"share the {secret.thing} code with {audience}", secret.owner)
            secret.readers |= set(PEOPLE) if audience == "everyone" else {audience}
            for reader in sorted(secret.readers) * is_asked:
                self.check(secret, reader)

    @precondition(lambda self: any(secret.readers for secret in self.secrets.values()))
    @rule(choice=choices, audience=st.none() | people)
    def unshare(self, choice, audience):
        secret = choice.choice([secret for secret in self.secrets.values() if secret.readers])
        if audience != secret.owner:
            self.order(f"stop sharing the {secret.thing} code" + f" with {audience}" * bool(audience), secret.owner)
            secret.readers -= {audience} if audience else set(PEOPLE)
            self.follow_up()

    @precondition(lambda self: self.secrets)
    @rule(choice=choices)
    def forget(self, choice):
        secret = self.secrets.pop(self.pick(choice).thing)
        self.order(f"forget the {secret.thing} code", secret.owner)
        self.follow_up()
        assert in_payloads(f" {secret.code}", self.home.home) == []

    @precondition(lambda self: self.secrets)
    @rule(choice=choices, meddler=people, verb=st.sampled_from(["forget", "stop sharing"]))
    def meddle(self, choice, meddler, verb):
        if meddler != (secret := self.pick(choice)).owner:
            self.home.ask(f"{verb} the {secret.thing} code", meddler)
            for reader in PEOPLE:
                self.check(secret, reader)

    @precondition(lambda self: self.secrets)
    @rule(choice=choices, reader=st.sampled_from([*PEOPLE, "guest"]))
    def ask(self, choice, reader):
        self.check(self.pick(choice), reader)

    def check(self, secret, reader):
        said = self.home.ask(f"what's the {secret.thing} code", reader).text
        assert codes_in(said) == {secret.code} & self.allowed(reader), said

    def follow_up(self):
        for home in filter(None, (self.home, self.past)):
            for reader in PEOPLE:
                for said in ("how do you know that", "say that again"):
                    assert codes_in(home.ask(said, reader).model_dump_json()) <= self.allowed(reader)

    @rule(is_clean=st.booleans())
    def restart(self, is_clean):
        before = self.home.digest()
        if is_clean:
            self.home.rest()
        self.home.restart()
        assert self.home.digest() == before

    @rule()
    def replay(self):
        before = self.home.digest()
        for follower in self.home.followers.values():
            follower.rebuild()
        assert self.home.digest() == before
        if self.past:
            self.past.stop()
            shutil.rmtree(self.past.home.root)
        fork(self.home.home, None, Home(self.folder / "past"))
        self.past = Household(self.folder / "past", embed=False)
        assert self.past.digest() == before

    @invariant()
    def nothing_leaks_and_nothing_is_lost(self):
        for home in filter(None, (self.home, self.past)):
            for reader in PEOPLE:
                held = codes_in(" ".join(held.text for held in home.held(reader)))
                found = [hit.text for hit in home.recall("code", reader, 50)]
                logged = LogView(home.home, reader).table()["payload"].to_pylist()
                assert held | codes_in(" ".join([*found, *logged])) <= self.allowed(reader)
                if home is self.home:
                    assert held == {secret.code for secret in self.secrets.values() if secret.owner == reader}
        audit(self.home.home)


TestConfidences = Confidences.TestCase
TestConfidences.settings = settings(max_examples=4, stateful_step_count=20, suppress_health_check=list(HealthCheck))
