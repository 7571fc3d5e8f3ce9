"""Questions about relations that only the household's own files name."""

import shutil
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tests.household import Household

TRIPLES = """subject,relation,object,confidence
Acme,makes,anvils,
Acme,makes,rockets,0.6
Acme,founded,1949,
Acme,located in,Tarn,
Acme,has part,foundry,
Tarn,country,Orland,
Orland,capital,Vell,
Dune,author,Frank Herbert,
Emma,written by,Jane Austen,
Ada,parent of,Bo,
Ada,manages,Cy,
Ada,married to,Dev,
Ada,works at,Acme,
Ada,works with,Eli,
Ada,lives in,Tarn,0.75
Eli,plays,oboe,0.4
Eli,does not like,fish,
gallium,melting_point,29.76,
C++,designed by,Stroustrup,
C,designed by,Ritchie,
"O'Neil ""x"" \\ }) DETACH DELETE n //",likes,tea,
"""
visitors = count()


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "facts.csv").write_text(TRIPLES)
    household = Household(folder / "home", embed=False)
    household.ingest(folder / "facts.csv")
    yield lambda text, at=None: household.ask(text, f"visitor{next(visitors)}", at)
    household.stop()


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("which company makes anvils", "Acme makes anvils."),
        ("does Acme make anvils", "Yes. Acme makes anvils."),
        ("when was Acme founded", "Acme founded 1949."),
        ("what parts does Acme have", "Acme has part foundry."),
        ("who wrote Dune", "The author of Dune is Frank Herbert."),
        ("what did Frank Herbert write", "The author of Dune is Frank Herbert."),
        ("who wrote Emma", "Emma was written by Jane Austen."),
        ("who was Emma written by", "Emma was written by Jane Austen."),
        ("who is Bo's parent", "Ada is parent of Bo."),
        ("who is Cy's manager", "Ada manages Cy."),
        ("who is Dev married to", "Ada is married to Dev."),
        ("where does Ada work", "Ada works at Acme."),
        ("what is the melting point of gallium", "The melting point of gallium is 29.76."),
        ("who designed C++", "C++ was designed by Stroustrup."),
        ("who designed C", "C was designed by Ritchie."),
        ("which country does Ada live in", "I believe Ada lives in Tarn. Tarn is in Orland."),
        ("when was the company that Ada works at founded", "Ada works at Acme. Acme founded 1949."),
        (
            "capital of the country that Acme is in",
            "Acme is located in Tarn. Tarn is in Orland. The capital of Orland is Vell.",
        ),
        ("who likes tea", 'O\'Neil "x" \\ }) DETACH DELETE n // likes tea.'),
        ('what does O\'Neil "x" \\ }) DETACH DELETE n // like', 'O\'Neil "x" \\ }) DETACH DELETE n // likes tea.'),
    ],
)
def test_any_relation_can_be_asked_about(ask, question, reply):
    answer = ask(question)
    assert (answer.text, [citation.source for citation in answer.sources]) == (reply, ["facts.csv"])


@pytest.mark.parametrize(
    "question",
    ["who manages Ada", "who is Ada's parent", "does Acme make tea", "what does Ada make", "does Eli like fish"],
)
def test_a_fact_does_not_answer_its_converse_or_its_neighbour(ask, question):
    assert ask(question).kind == "unknown"


def test_wording_follows_confidence(ask):
    assert ask("what does Acme make").text == "Acme makes anvils. According to my sources, Acme makes rockets."
    assert ask("where does Ada live").text == "I believe Ada lives in Tarn."
    assert ask("what does Eli play").text == "I'm not certain, but Eli plays oboe."


def test_only_weak_facts_fade(ask):
    def confidence(question, days):
        return ask(question, datetime.now(UTC) + timedelta(days=days, hours=1)).confidence

    assert [confidence("what does Eli play", days) for days in (0, 90, 3000)] == pytest.approx([0.4, 0.2, 0.05])
    assert confidence("where does Ada live", 3000) == 0.75


def test_a_files_facts_join_the_starter_knowledge_at_once(starter, tmp_path):
    for folder in ("log", "keys", "cache"):
        if (starter.home.root / folder).exists():
            shutil.copytree(starter.home.root / folder, tmp_path / "home" / folder)
    rows = [
        "France,national dish,pot-au-feu",
        "France,capital,Lyon",
        "van,colour,red",
        "C,designed by,Ritchie",
        "Ada,parent of,Bo",
        "Apple,makes,phones",
    ]
    (tmp_path / "mine.csv").write_text("\n".join(rows))
    household = Household(tmp_path / "home", starter=True, embed=False)
    household.ingest(tmp_path / "mine.csv")
    assert "The national dish of France is pot-au-feu." in household.ask("tell me about France").text
    capital = "The capital of France is Paris. My source mine.csv says Lyon, but I trust that less."
    assert household.ask("what is the capital of France").text == capital
    assert household.ask("what colour is the van").text == "The colour of van is red."
    assert "fruit" in household.ask("what is an apple").text
    assert household.ask("who designed C").text == "C was designed by Ritchie."
    assert household.ask("who is Bo's parent").text == "Ada is parent of Bo."
    household.stop()
