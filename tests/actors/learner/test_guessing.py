import pytest

from max3.actors.learner.asking import wish_in
from max3.actors.turn import Turn
from max3.config.errors import MaxError
from max3.events.household import GUEST
from max3.events.learning import Wondered
from tests.actors.learner import world
from tests.household import NOON
from tests.remains import in_payloads


@pytest.mark.parametrize(
    ("say", "claim"),
    [
        ("Guess the nationality of Ada Avason.", "the nationality of Ada Avason is Avalon"),
        ("guess Ada Dorson's nationality", "the nationality of Ada Dorson is Dorne"),
        ("What's your best guess: Ada Camson nationality?", "the nationality of Ada Camson is Camelot"),
        ("If you had to guess, what language does Ada Dorson speak?", "Ada Dorson speaks Dornish"),
        ("What language does ada elbson speak? Take a guess.", "Ada Elbson speaks Elbonian"),
        ("Which language would you guess Ada Dorson speaks?", "Ada Dorson speaks Dornish"),
        ("Max, could you guess what Ada Dorson probably speaks, please?", "Ada Dorson speaks Dornish"),
        ("what's your best guess as to where Ada Freson works", "Ada Freson works at Freco"),
        ("Where do you reckon Ada Freson works?", "Ada Freson works at Freco"),
        ("What language does Ada Dorson probably speak?", "Ada Dorson speaks Dornish"),
        ("Guess who else speaks Dornish", "Dorson speaks Dornish"),
        ("Guess whether Ada Dorson speaks Dornish", "yes: Ada Dorson speaks Dornish"),
        ("If you had to guess, does Ada Dorson speak Camlic?", "no: I'd sooner say that Ada Dorson speaks Dornish"),
    ],
)
def test_a_guess_is_called_one_and_comes_with_odds_and_a_sourced_reason(schooled, say, claim):
    reply = schooled.ask(say)
    assert (reply.kind, reply.intent) == ("answer", "guess")
    assert claim in reply.text
    assert "only a guess" in reply.text
    assert f"{reply.confidence:.0%}" in reply.text
    assert "My reason is" in reply.text
    assert [citation.source for citation in reply.sources] == ["census"]


def test_a_guess_is_never_stored_and_its_grounds_can_be_asked_for(schooled):
    digest = schooled.digest()
    schooled.ask("Guess the nationality of Ada Brison")
    grounds = schooled.ask("How do you know that?").text
    assert "not a fact" in grounds
    assert "(from census)" in grounds
    assert schooled.ask("What is the nationality of Ada Brison?").kind == "unknown"
    assert schooled.digest() == digest


@pytest.mark.parametrize("user", ["ana", "guest"])
def test_a_bare_request_is_about_the_unanswered_question(schooled, user):
    assert schooled.ask("What language does Ada Camson speak?", user).kind == "unknown"
    assert "Ada Camson speaks Camlic" in schooled.ask("No idea? Take a guess.", user).text


def test_a_bare_request_with_nothing_unanswered_asks_back(schooled):
    assert schooled.ask("What's your best guess?", "newcomer").kind == "question"


def test_a_pronoun_is_the_last_subject(schooled):
    schooled.ask("Where does Ada Elbson live?")
    assert "Ada Elbson is Elbonia" in schooled.ask("Guess her nationality").text


@pytest.mark.parametrize(
    ("say", "fact"),
    [
        ("Guess the capital of Dorne", "North Dorton"),
        ("Guess the population of Avalon", "1000"),
        ("What's your best guess: Dorco Bells based in?", "South Dorton"),
        ("Guess whether Cy Dorson speaks Dornish", "Dornish"),
        ("Guess whether Cy Dorson lives in North Avaton", "West Dorton"),
        ("Guess what my locker code is", "zanzibar"),
    ],
)
def test_what_is_known_is_not_guessed(schooled, say, fact):
    reply = schooled.ask(say)
    assert reply.text.startswith("I don't need to guess.")
    assert fact in reply.text
    assert reply.sources


@pytest.mark.parametrize(
    ("say", "admission"),
    [
        ("Guess the nationality of Zed Nobody", "anything about Zed Nobody"),
        ("Guess the shoe size of Ada Avason", "facts of that kind"),
        ("Guess the population of North Avaton", "numbers"),
        ("What's your best guess at my dog's name?", "don't guess about you"),
        ("Guess where Dornish lives", "nothing like Dornish"),
        ("Guess another language that Zed Nobody speaks.", "anything about Zed Nobody"),
        ("What is like Narnia?", "anything about Narnia"),
        ("What is like Quokka?", "anything about Quokka"),
    ],
)
def test_it_admits_what_it_cannot_guess(schooled, say, admission):
    reply = schooled.ask(say)
    assert reply.kind == "unknown"
    assert admission in reply.text


@pytest.mark.parametrize(
    "say",
    [
        "Who is like Cy Dorson?",
        "what's similar to cy dorson",
        "Who resembles Cy Dorson?",
        "Name someone like Cy Dorson",
    ],
)
def test_a_likeness_names_its_kin_and_what_they_share(schooled, say):
    reply = schooled.ask(say, "guest")
    assert reply.intent == "similar"
    assert "Dorson" in reply.text.partition("most like")[2].partition(".")[0]
    assert "(from census)" in reply.text


@pytest.mark.parametrize(
    "say",
    [
        "I guess so",
        "guess what",
        "Guess what, we're moving to Dorne!",
        "guess what I got a new job",
        "Guess I'll go to bed",
        "guess the shop is shut",
        "It's Lima, I guess",
        "It's about ten miles, at a guess",
        "Your guess is as good as mine",
        "My best guess is Tuesday",
        "Good guess!",
        "Was that your best guess?",
        "I had to take a guess",
        "my dog is like a baby",
        "I like things like jazz",
        "people like pizza",
        "something like a wallaby",
        "What's Dorne like?",
        "What is it like in Dorne?",
        "what's, like, the capital of Dorne",
        "what's a word similar to happy",
        "What does a zebra look like?",
        "What is like my old car?",
    ],
)
def test_other_talk_is_left_alone(say):
    assert not wish_in(say)


@pytest.mark.parametrize(
    "say", ["Guess who called", "Guess not then", "Guess the plumber forgot", "what's like the best way to cook rice"]
)
def test_what_only_might_be_a_request_is_passed_on(schooled, household, say):
    for home in (schooled, household):
        assert home.ask(say, "guest").intent not in ("guess", "similar")


def test_before_it_has_learned_it_says_so(household, tmp_path):
    assert world.status(household).state == "not grounded yet"
    assert "too few facts" in household.ask("What is like Dorne?").text
    with pytest.raises(MaxError, match="not grounded yet"):
        household.call("learner", "predict", "Dorne", "capital", 3, False)
    household.ingest(world.written(tmp_path / "census.tsv", world.facts()))
    assert "max3 learn train" in household.ask("Guess the nationality of Ada Avason").text
    assert "North Dorton" in household.ask("Guess the capital of Dorne").text


def test_predict_takes_names_and_relations_as_people_type_them(schooled):
    found = schooled.call("learner", "predict", "ada_DORSON", "Speaks", 3, False)
    assert (found.subject.name, found.known, len(found.candidates)) == ("Ada Dorson", [], 3)
    assert found.candidates[0].name == "Dornish"
    assert found.margin == found.probability - found.candidates[1].probability > 0
    assert all(fact in world.facts() for reason in found.reasons for fact in reason.facts)
    assert found.reasons
    turned = schooled.call("learner", "predict", "North Dorton", "isCapitalOf", 3, False)
    assert (turned.relation, turned.reverse, [thing.name for thing in turned.known]) == ("capital", True, ["Dorne"])


@pytest.mark.parametrize(
    ("subject", "relation", "remedy"),
    [
        ("Ada Dorsonn", "speaks", "Did you mean Ada Dorson"),
        ("???", "speaks", "Ingest some facts"),
        ("Ada Dorson", "speeks", "Did you mean 'speaks'"),
        ("Ada Dorson", "owns", "It knows based in, capital"),
        ("Dorne", "population", "doesn't predict numbers"),
    ],
)
def test_predict_says_what_it_lacks(schooled, subject, relation, remedy):
    with pytest.raises(MaxError, match=remedy):
        schooled.call("learner", "predict", subject, relation, 3, False)


def test_an_emergency_is_heeded_even_if_it_asks_for_a_guess(schooled):
    assert schooled.ask("Can you guess why my baby has gone blue and floppy?", "guest").intent == "emergency"


def test_a_needless_guess_can_be_forgotten(copy_of):
    home = copy_of()
    assert "don't need to" in home.ask("Hazard a guess at the capital of Dorne").text
    assert home.ask("forget that").kind == "ack"
    assert not in_payloads("Hazard a guess", home.home)


def test_a_weak_fact_is_given_as_weak(copy_of, tmp_path):
    home = copy_of()
    home.ingest(world.written(tmp_path / "rumour.tsv", [("Ada Dorson", "speaks", "Camlic", "0.2")]))
    world.train(home)
    turn = Turn("", "", GUEST, "Guess what Ada Dorson speaks", NOON, None, False, {})
    reply = home.call("learner", "respond", turn)
    assert (reply.confidence, "I'm not certain" in reply.text) == (0.2, True)


def test_a_further_answer_is_of_the_right_sort(schooled):
    reply = schooled.ask("Guess another language that Cy Dorson speaks.")
    assert reply.intent == "guess"
    assert reply.kind == "unknown" or any(f"speaks {language}." in reply.text for language in world.LANGUAGES)
    found = schooled.call("learner", "predict", "Cy Dorson", "speaks", 10, False)
    assert {guess.name for guess in found.candidates} <= set(world.LANGUAGES)


def test_a_members_denial_is_said_beside_a_guess_and_to_them_alone(schooled):
    schooled.ask("Bo Camson doesn't speak Camlic", "sceptic")
    assert "does not speak Camlic" in schooled.ask("Guess another language that Bo Camson speaks", "sceptic").text
    assert "does not" not in schooled.ask("Guess another language that Bo Camson speaks").text


def test_being_of_some_kind_does_not_make_a_town_a_person(household, tmp_path):
    rows = [(f"singer {n}", *fact) for n in range(12) for fact in (("is a", "musician"), ("lives in", f"town {n % 2}"))]
    rows += [("town 0", "is a", "city"), ("town 1", "is a", "city"), ("Novice", "is a", "musician")]
    household.ingest(world.written(tmp_path / "bands.tsv", rows))
    world.train(household)
    assert "nothing like" in household.ask("Guess where town 0 lives").text
    assert "Novice lives in town" in household.ask("Guess where Novice lives").text
    assert "musician" not in household.ask("Who is like singer 0?").text.partition("For one thing")[2]
    doubts = [each for event in household.payloads(Wondered) for each in (*event.surprises, *event.conjectures)]
    assert {each.subject.name for each in doubts} == {"Novice"}
