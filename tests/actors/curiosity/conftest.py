from datetime import UTC, datetime

import pytest

from max3.actors.requests import Wonder
from max3.events.envelope import Draft, new_id
from max3.events.learning import Conjecture, Surprise, Thing, Wondered
from tests.household import Household


def thing(name):
    return name and Thing(id=f"name:{name.lower()}", name=name)


class Curious(Household):
    """Its turns are by the real clock, as its ingests are."""

    def ask(self, say, user="ana", at=None, **fields):
        return super().ask(say, user, at or datetime.now(UTC), **fields)

    def report(self, user="ana"):
        return self.call("orchestrator", "news.gaps", Wonder(user=user, count=100))

    def gaps(self, *kinds, user="ana"):
        return [gap for gap in self.report(user).gaps if not kinds or gap.kind in kinds]

    def subjects(self, *kinds, user="ana"):
        return [gap.subject for gap in self.gaps(*kinds, user=user)]

    def gaps_at(self, now, user="ana"):
        orchestrator = self.followers["orchestrator"].catch_up()
        roster = orchestrator.roster
        return orchestrator._dialogue.wonders.gaps(roster.ids.get(user), roster.names, now, 100).gaps

    def learn(self, source, *rows, **fields):
        path = self.home.root.parent / f"{source}.csv"
        path.write_text("\n".join(["subject,relation,object,confidence", *rows]))
        return self.ingest(path, **fields)

    def conjecture(self, subject, relation, target=None):
        kind = "analogy" if target else "transfer"
        ends = {"subject": thing(subject), "relation": relation, "object": thing(target)}
        self._wonder(conjectures=[Conjecture(kind=kind, like=[thing("Globex")], probability=0.1, **ends)])

    def surprise(self, subject, relation, guess, truth=None):
        kind = "misprediction" if truth else "low_margin"
        ends = {"subject": thing(subject), "relation": relation, "guess": thing(guess), "truth": thing(truth)}
        self._wonder(surprises=[Surprise(kind=kind, probability=0.4, margin=0.02, **ends)])

    def _wonder(self, **doubts):
        self.call("writer", "append", [Draft(Wondered(**doubts), new_id())])


@pytest.fixture
def make(tmp_path, keep):
    return lambda name="home", **settings: keep(Curious(tmp_path / name, embed=False, **settings))


@pytest.fixture
def home(make):
    return make()


@pytest.fixture
def firms(home):
    """Nothing in it is thin or disputed."""
    rows = (
        f"{firm},{fact}"
        for firm in ("Acme", "Globex", "Initech")
        for fact in ("makes,anvils", "sells to,Wile", "based in,Osaka")
    )
    home.learn("firms", *rows)
    return home
