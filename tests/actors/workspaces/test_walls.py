"""Whatever members and agents do, in any order, a tool shows a seat only what a simple model says that it may see."""

import json
import random
import re
from itertools import product

import pytest

from max3.actors.requests import Decide, Personal
from max3.actors.workspaces.operations import OPERATIONS
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from tests.household import Household

MEMBERS, SPACES = ("ana", "ben"), ("shop", "blog", "wiki")
SEATS = list(product(MEMBERS, SPACES))
MARK = re.compile(r"zu[a-z]{8}")  # each is written once, so it tells where it came from. No ID has a "u"
STEPS = 70
# All that are written share the word "ledger", so these would find everything if there were no walls.
READS = [
    ("read_graph", {}),
    ("search_nodes", {"query": "ledger"}),
    ("open_nodes", {"names": ["Ledger"]}),
    *(("bootstrap", {"mode": mode}) for mode in ("continue", "warm", "compact", "full")),
    ("find_notes", {"about": "ledger", "include_closed": True, "limit": 50}),
    *(("browse", {"what": what, "include_closed": True}) for what in ("tasks", "handoffs", "instances", "flags")),
    ("browse", {"what": "identity"}),
    ("recall", {"query": "ledger", "include_closed": True, "limit": 50}),
    ("context_packet", {"query": "the ledger", "force": True}),
    ("history", {"entity": "Ledger"}),
    ("ask", {"question": "what does the ledger use?"}),
    ("ask", {"question": "what is my dog called?"}),
]


def by_id(id):
    return [
        ("history", {"id": id}),
        ("update_note", {"id": id, "pinned": True}),
        ("update_task", {"id": id, "status": "done"}),
        ("claim_handoff", {"id": id}),
        ("close_handoff", {"id": id}),
        ("mark_records", {"ids": [id], "epistemic": "refuted"}),
        ("add_note", {"kind": "context", "text": "Out of date", "supersedes": [id]}),
        ("propose_promotion", {"id": id}),
        ("erase_records", {"ids": [id]}),
    ]


class Model:
    def __init__(self, household, seed):
        self.household, self.dice = household, random.Random(seed)
        self.homes = {}  # the seat of each mark. What a member told MAX has the workspace None
        self.ids, self.notes = {}, {}  # marks, by their record's ID
        self.grants, self.promoted = set(), set()
        self.instances = {seat: new_id() for seat in SEATS}
        for seat in SEATS:
            self.person(seat, "begin_instance", id=self.instances[seat], model=self.mark(seat))
            self.agent(seat, "create_entities", entities=[{"name": "Ledger", "entityType": "app", "observations": []}])
        for member in MEMBERS:
            household.ask(f"my dog is called {self.mark((member, None)).title()}", user=member)
        household.ask("share that with everyone", user=MEMBERS[-1])

    def mark(self, seat):
        mark = "zu" + "".join(self.dice.choices("bcdfghklmnprtv", k=8))
        self.homes[mark] = seat
        return mark

    def person(self, seat, tool, **arguments):
        return self.household.work(tool, *seat, **arguments)

    def agent(self, seat, tool, **arguments):
        return self.household.work(tool, *seat, self.instances[seat], **arguments)

    def may_see(self, seat, mark):
        member, space = self.homes.get(mark, (None, None))
        return member == seat[0] and (space == seat[1] or (seat, space) in self.grants or mark in self.promoted)

    def write(self, seat):
        text = f"The ledger uses {(mark := self.mark(seat))}"
        match self.dice.choice(["note", "note", "add_task", "add_handoff", "observation", "identity"]):
            case "note":
                kind = self.dice.choice(["decision", "blocker", "warning"])
                id = self.agent(seat, "add_note", kind=kind, text=text, pinned=self.dice.random() < 0.3)["id"]
                self.ids[id] = self.notes[id] = mark
            case "observation":
                self.agent(seat, "add_observations", observations=[{"entityName": "Ledger", "contents": [text]}])
            case "identity":
                self.person(seat, "set_identity", name="project", here=True, text=text)
            case tool:
                self.ids[self.agent(seat, tool, text=text)["id"]] = mark

    def regrant(self, seat):
        source = self.dice.choice([None, *(space for space in SPACES if space != seat[1])])
        self.grants ^= {(seat, source)}
        self.person(seat, "grant" if (seat, source) in self.grants else "revoke", source=source, household=not source)

    def promote(self, seat):
        own = [id for id, mark in self.notes.items() if self.homes[mark] == seat and mark not in self.promoted]
        if own:
            self.agent(seat, "propose_promotion", id=(id := self.dice.choice(own)))
            (proposal,) = self.household.call("orchestrator", "review.pending", Personal(user=seat[0]))
            decision = self.dice.choice(["accept", "accept", "reject"])
            request = Decide(user=seat[0], id=proposal.id, decision=decision, correlation_id=new_id())
            self.household.call("orchestrator", "review.decide", request)
            self.promoted |= {self.notes[id]} if decision == "accept" else set()

    def erase(self, seat):
        if own := [id for id, mark in self.notes.items() if self.homes[mark] == seat]:
            self.agent(seat, "erase_records", ids=[id := self.dice.choice(own)])
            del self.homes[self.notes.pop(id)], self.ids[id]

    def end(self, seat):
        self.agent(seat, "end_instance", summary=f"Moved the ledger to {self.mark(seat)}")
        parent, self.instances[seat] = self.instances[seat], new_id()
        self.person(seat, "begin_instance", id=self.instances[seat], parent=parent)

    def pry(self, seat):
        """With an ID from elsewhere, nothing is shown that may not be, and nothing there is changed."""
        if others := [id for id, mark in self.ids.items() if self.homes[mark] != seat]:
            home = self.homes[self.ids[id := self.dice.choice(others)]]
            before = self.agent(home, "history", id=id)
            for tool, arguments in by_id(id):
                try:
                    self.check(seat, tool, self.agent(seat, tool, **arguments))
                except MaxError as error:
                    self.check(seat, tool, str(error))
            assert self.agent(home, "history", id=id) == before

    def look(self, seat):
        seen = {mark for tool, fields in READS for mark in self.check(seat, tool, self.agent(seat, tool, **fields))}
        assert {mark for mark in self.notes.values() if self.may_see(seat, mark)} <= seen
        return seen

    def check(self, seat, tool, result):
        seen = set(MARK.findall(json.dumps(result).lower()))
        leaked = {mark: self.homes.get(mark, "erased") for mark in seen if not self.may_see(seat, mark)}
        assert not leaked, (tool, seat, leaked, result)
        return seen


@pytest.mark.parametrize("seed", range(3))
def test_nothing_crosses_a_wall_without_a_grant(tmp_path, seed):
    model = Model(household := Household(tmp_path, embed=seed == 0), seed)
    steps = [*[model.write] * 6, *[model.regrant] * 3, model.promote, model.erase, model.end, model.pry, model.look]
    for step in model.dice.choices(steps, k=STEPS):
        step(model.dice.choice(SEATS))
    household.rest()
    household.restart()
    crossed = [mark for seat in SEATS for mark in model.look(seat) if model.homes[mark] != seat]
    assert crossed  # so the tools do look beyond their own workspace
    for member in MEMBERS:
        said = str([household.ask("what does the ledger use?", user=member), household.recall("ledger", member, 50)])
        assert set(MARK.findall(said)) <= {mark for mark in model.promoted if model.may_see((member, ""), mark)}
    household.stop()


def test_every_tool_that_reads_is_tried():
    tools = {name for name, kind in OPERATIONS.items() if kind.effect == "reads" and not kind.is_for_people}
    assert tools == {tool for tool, _ in READS}
