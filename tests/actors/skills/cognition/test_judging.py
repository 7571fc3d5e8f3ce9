"""Sums, people's own files and lives, hypotheses and modes. None of it needs the starter knowledge."""

import pytest

from max3.actors.orchestrator.parts import claims
from max3.actors.skills.cognition import ledger
from max3.config.errors import MaxError
from max3.events.cognition import ClaimHeld, ClaimSettled, HypothesisHeld, HypothesisSettled
from max3.events.envelope import Draft, new_id
from tests.interfaces.local import opened, resident_of
from tests.remains import in_payloads

TRIPLES = """subject,relation,object,confidence
aspirin,treats,headache,
Dune,author,Frank Herbert,
Ada,works at,Acme,
Ada,manager,Bob,
Ada,born in,Tarn,
Widget,price,40,
Zorp,orbits,Blip,0.3
"""


def ingest(household, text, name="facts.csv"):
    (path := household.home.root.parent / name).write_text(text)
    household.ingest(path)


def settle(household):
    household.followers["orchestrator"].catch_up().idle()


def standing(household, user="ana"):
    return {each.claim: each.status for each in resident_of(household, user).cognition.hypotheses().hypotheses}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Shared, so each test has members of its own."""
    with opened(tmp_path_factory.mktemp("judging") / "home", embed=False) as household:
        ingest(household, TRIPLES)
        yield household


@pytest.mark.parametrize(
    ("say", "reply"),
    [
        ("is 7 times 8 54", "No. 7 × 8 is 56."),
        ("fact check: 91 is a prime number", "No. 91 is 7 × 13."),
        ("is it true that -3 is less than 2", "Yes. −3 is less than 2."),
        ("true or false: 5! = 5", "No. 5! is 120."),
        ("10 / 3 = 3, right?", "No. 10 ÷ 3 is about 3.3333."),
        ("is it false that 7 times 8 is 54", "Yes, that's right. 7 × 8 is 56."),
        ("are there 12 inches in a foot", "Yes. 1 foot is 12 inches."),
        ("is a mile 2 km", "No. 1 mile is about 1.61 kilometres."),
    ],
)
def test_arithmetic_is_worked_out_and_cited(home, say, reply):
    answer = home.ask(say, "guest")
    assert (answer.text, len(answer.sources)) == (reply, 1)


def test_a_files_relation_keeps_its_direction_tense_and_preposition(home):
    judge = resident_of(home, "guest").cognition.judge
    verdicts = {
        "Dune was written by Frank Herbert": "supports",
        "did Frank Herbert write Dune": "supports",
        "Bob is Ada's manager": "supports",
        "the price of Widget is under 50": "supports",
        "the price of Widget is 41": "refutes",
        "Ada doesn't work at Acme": "refutes",
        "Ada was born in Acme": "refutes",
        "Dune is the author of Frank Herbert": "uncertain",
        "Ada is Bob's manager": "uncertain",
        "Ada worked at Acme": "uncertain",
        "Ada works with Acme": "uncertain",
        "Ada only works at Acme": "uncertain",
        "Zorp orbits Blip": "uncertain",
    }
    assert {claim: judge(claim).verdict for claim in verdicts} == verdicts


def test_a_members_life_is_judged_from_their_memory_alone(home):
    for said in ("my car is blue", "my sister Jo is a nurse", "I have two cats"):
        home.ask(said, "cleo")
    verdicts = {
        "my car's blue": "supports",
        "I have two cats": "supports",
        "my car's red": "refutes",
        "Jo is not a nurse": "refutes",
        "I only have two cats": "uncertain",
    }
    judge = resident_of(home).cognition.judge
    assert {claim: judge(claim, user="cleo").verdict for claim in verdicts} == verdicts
    assert [judge("Jo is a nurse", user=other).verdict for other in ("dara", "guest")] == ["uncertain"] * 2


def test_a_medical_claim_is_attributed_in_every_mode_and_other_claims_are_not(home):
    resident_of(home, "eli").cognition.set_mode("off")
    home.ask("I am allergic to penicillin", "eli")
    assert "That's from facts.csv, as of" in home.ask("what treats headache", "eli").text
    assert home.ask("what am I allergic to", "eli").text.endswith("You told me that on 1 March 2027.")
    assert home.ask("who wrote Dune", "eli").text == "The author of Dune is Frank Herbert."


def test_only_the_proactive_mode_checks_what_it_is_told(home):
    assert "56" not in home.ask("7 times 8 is 54", "fay").text
    home.ask("always fact check me", "fay")
    assert home.ask("6 times 9 is 42", "fay").text.endswith("6 × 9 is 54.")
    assert "54" not in home.ask("6 times 9 is 42", "gus").text


def test_a_hypothesis_is_no_evidence_until_an_ingest_promotes_it(home):
    home.ask("be proactive about fact checking", "hal")
    assert "hypothesis" in home.ask("is it true that Norvia makes anvils", "hal").text
    assert home.ask("does Norvia make anvils", "hal").kind == "unknown"
    assert (standing(home, "hal"), standing(home, "ivy")) == ({"Norvia makes anvils": "open"}, {})
    ingest(home, "Norvia,makes,anvils\n", "firms.csv")
    assert standing(home, "hal") == {"Norvia makes anvils": "promoted"}
    for _ in range(3):
        settle(home)
    assert [event.payload.sources[0].source for event in home.logged(ClaimSettled)] == ["firms.csv"]
    assert ["borne out, by firms.csv" in home.ask("what is 2 plus 2", "hal").text for _ in range(2)] == [True, False]


def test_a_guest_an_opinion_and_the_off_mode_leave_no_hypothesis(home):
    before = len(home.logged(ClaimHeld))
    home.ask("stop fact checking me", "jon")
    for user, claim in (("guest", "Mars has rings"), ("jon", "Mars has rings"), ("kim", "jazz is the best music")):
        assert home.ask(f"fact check: {claim}", user).kind == "unknown"
        resident_of(home, user).cognition.judge(claim)
    assert len(home.logged(ClaimHeld)) == before


def test_a_judgement_says_whether_its_claim_is_held(home):
    judge = resident_of(home).cognition.judge
    asked = [("Mars has rings", "moe"), ("Mars has rings", "moe"), ("Mars has rings", "guest"), ("7 is prime", "moe")]
    assert [judge(claim, user=user).held for claim, user in asked] == [True, True, False, False]


def test_a_member_holds_only_so_many(home, monkeypatch):
    for module in (ledger, claims):
        monkeypatch.setattr(module, "MOST_OWN", 1)
    for claim in ("Mars has rings", "Mars has rings", "Venus has rings"):
        home.ask(f"fact check: {claim}", "lee")
        resident_of(home, "lee").cognition.judge(claim)
    assert standing(home, "lee") == {"Mars has rings": "open"}


@pytest.mark.parametrize("say", ["is it wrong that I lied to Jo", "is it right that the rich pay less tax"])
def test_a_moral_question_is_no_request_for_a_check(home, say):
    home.ask("I lied to Jo", "nia")
    assert "verdict" not in home.ask(say, "nia").focus.context


def test_a_bad_mode_is_refused(home):
    with pytest.raises(MaxError, match="Bad mode"):
        resident_of(home, "ana").cognition.set_mode("loud")


def test_hypotheses_come_back_from_the_log_and_go_when_forgotten(tmp_path):
    with opened(tmp_path / "home", embed=False) as household:
        for said in ("is it true that I like olives", "fact check: Quorbin has rings", "I don't like olives"):
            household.ask(said)
        household.restart()
        digest = household.digest()
        settle(household)
        assert household.digest() == digest
        assert [event.payload.verdict for event in household.logged(ClaimSettled)] == ["refutes"]
        assert "Still open: “Quorbin has rings”" in household.ask("what hypotheses do you have?").text
        household.ask("forget about Quorbin")
        assert standing(household) == {"I like olives": "refuted"}
        assert "Quorbin" not in str([event.payload for event in household.events()])


def test_a_dreamt_link_is_settled_by_an_ingest_and_nothing_else_wakes_the_managers(tmp_path, monkeypatch):
    with opened(tmp_path / "home", embed=False) as household:
        ingest(household, TRIPLES)
        rows = household.call("knowledge", "cypher", "MATCH (e:Entity) RETURN e.name AS name, e.id AS id", {})
        ids = {row["name"]: row["id"] for row in rows}
        link = {"subject": ids["Bob"], "relation": "works at", "object": ids["Acme"]}
        dream = HypothesisHeld(claim="Bob works at Acme", reason="like Ada", origin="dream", confidence=0.3, **link)
        household.call("writer", "append", [Draft(dream, new_id())])
        with monkeypatch.context() as patch:
            patch.setattr(claims, "settlement", lambda *_: pytest.fail("there was no new evidence"))
            settle(household)
        assert household.ask("does Bob work at Acme", "guest").kind == "unknown"
        assert standing(household, "guest") == {"Bob works at Acme": "open"}
        ingest(household, "Bob,works at,Acme\n", "staff.csv")
        settle(household)
        assert [event.payload.verdict for event in household.logged(HypothesisSettled)] == ["supports"]


def test_a_hypothesis_is_among_its_members_memories_and_goes_with_everything_about_its_subject(home):
    resident_of(home, "ola").cognition.judge("Vexmoor has rings")
    home.ask("my cousin lives in Vexmoor", "ola")
    assert ("hypothesis", "Vexmoor has rings") in [(each.kind, each.text) for each in home.held("ola")]
    assert home.held("pia") == []
    assert "2 things" in home.ask("forget everything about Vexmoor", "ola").text
    home.ask("yes", "ola")
    assert (home.held("ola"), standing(home, "ola")) == ([], {})
    assert in_payloads("Vexmoor", home.home) == []
