"""Where gaps come from, what they are worth, and what closes them."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest

from max3.actors.curiosity import askings, backlog, survey
from max3.actors.curiosity import manager as curiosity
from max3.actors.curiosity.report import Conjectures
from max3.actors.requests import Wonder
from max3.events.curiosity import ConjectureSettled
from max3.language.clauses.filling import outright

TURN = {"conversation.utterance.heard", "conversation.reply.given"}


def days_on(days):
    return datetime.now(UTC) + timedelta(days=days)


def test_what_max_could_not_answer_is_a_gap_of_the_right_kind(home):
    for question in ("who wrote Dune?", "what does flurbish mean", "tell me about Kinbote", "who is Quillon Marsh"):
        assert home.ask(question).focus.context["unanswered"] == question
    for no_gap in (
        "what time is it",
        "play some jazz",
        "do you like pizza?",
        "my van is red",
        "what is my van",
        "why?",
    ):
        home.ask(no_gap)
    assert {gap.subject: gap.kind for gap in home.gaps()} == {
        "who wrote Dune": "unanswered",
        "flurbish": "unknown_word",
        "Kinbote": "unknown_entity",
        "Quillon Marsh": "unknown_entity",
    }


def test_a_pronoun_is_resolved_before_the_question_is_kept(home):
    home.ask("my sister is a nurse")
    home.ask("where does she live?")
    assert [gap.question for gap in home.gaps()] == ["Where does your sister live?"]


def test_an_ordinary_turn_logs_nothing_more_and_never_calls_curiosity(home, monkeypatch):
    home.ask("hello")
    position, called, call = len(home.events()), set(), home.call
    monkeypatch.setattr(home, "call", lambda manager, *rest: called.add(manager) or call(manager, *rest))
    home.ask("who wrote Dune?")
    assert {event.payload.type for event in home.events()[position:]} == TURN
    home.ask("my van is red")
    assert "memory" in called
    assert called.isdisjoint({"curiosity", "learner"})


def test_priority_is_the_weighted_sum_of_four_real_parts(home):
    home.learn("atlas", "Zembla,capital,Onhava", "Zembla,exports,glass", "Zembla,exports,ice")
    home.learn("almanac", "Zembla,capital,Kobaltana")
    for _ in range(2):
        home.ask("what does Zembla export?", at=days_on(365))
    (gap,) = (gap for gap in home.gaps_at(days_on(365)) if gap.kind == "conflict")
    parts = gap.ignorance, gap.staleness, gap.conflict, gap.demand, gap.warmth
    assert parts == pytest.approx(((3 / 7 + 1 / 2) / 2, 0.5, (2 / 4 + 1) / 2, 0.5, 1), abs=1e-3)
    assert gap.priority == pytest.approx(0.3 * 13 / 28 + 0.25 * 0.5 + 0.25 * 0.75 + 0.2 * 0.5, abs=1e-3)


def test_asking_again_in_any_words_raises_a_gap_and_time_cools_it(home):
    home.ask("what's a bolo rei")
    home.ask("who wrote Dune")
    once = home.gaps()[-1].priority
    home.ask("could you define bolo rei please")
    first, second = home.gaps()
    assert first.subject == "bolo rei"
    assert first.priority > once == pytest.approx(second.priority, abs=1e-4)
    assert 0 < home.gaps_at(days_on(28))[0].priority < first.priority / 2


def test_less_is_missing_about_something_that_is_well_known(firms):
    firms.ask("my sister is a nurse")
    for question in ("who founded Acme", "who founded Hooli", "where does my sister live", "where does my aunt live"):
        firms.ask(question)
    ignorance = {gap.subject.split()[-2 if "live" in gap.subject else -1]: gap.ignorance for gap in firms.gaps()}
    assert ignorance["Acme"] < ignorance["sister"] < ignorance["aunt"] == ignorance["Hooli"] == 1


def test_whatever_lets_max_answer_closes_the_gap(home):
    for question in ("who wrote Dune", "what do I do for a living", "what is the gate code", "where is my passport"):
        home.ask(question)
    assert len(home.gaps("unanswered")) == 4
    home.learn("books", "Dune,author,Frank Herbert")
    home.ask("I'm a nurse")
    home.ask("share this with the household: the gate code is 4471", user="ben")
    home.ask("my passport is blue")
    assert home.subjects("unanswered") == ["where is my passport"]


def test_a_date_that_the_agenda_lacks_is_a_gap_until_it_has_it(home):
    home.ask("when is my dentist appointment")
    assert home.subjects() == ["when is my dentist appointment"]
    home.ask("remind me about my dentist appointment on Friday at 3pm")
    assert not home.gaps()


def test_sources_that_disagree_are_a_gap_until_one_is_corrected(home):
    home.learn("atlas", "Zembla,capital,Onhava", "Ruritania,capital,Strelsau", "Ruritania,capital,Zenda")
    home.learn("almanac", "Zembla,capital,Kobaltana")
    (gap,) = home.gaps("conflict")
    assert (gap.question, gap.private) == ("What is the capital of Zembla?", False)
    assert gap.reason == "My sources disagree: atlas.csv has Onhava and almanac.csv has Kobaltana."
    assert home.gaps()[0].kind == "conflict"
    home.learn("almanac", "Zembla,capital,Onhava")
    assert not home.gaps("conflict")


def test_a_files_own_relation_can_be_disputed_if_it_always_has_one_value(home):
    shelf = [row for n in range(10) for row in (f"Book {n},author,Writer {n}", f"Writer {n},likes,tea")]
    home.learn("a", *shelf, "Dune,author,Herbert", "Jo,likes,tea", "Jo,likes,jam")
    home.learn("b", "Dune,author,Asimov", "Jo,likes,figs")
    assert [gap.question for gap in home.gaps("conflict")] == ["What is the author of Dune?"]


def test_a_topic_is_thin_until_more_is_known(firms):
    assert not firms.gaps()
    firms.learn("news", "Hooli,sells to,Wile", "Acme,founded,1949")
    assert firms.subjects("thin_topic") == ["Hooli"]
    firms.learn("more", "Hooli,makes,anvils", "Hooli,based in,Osaka")
    assert not firms.gaps()


def test_a_thin_topic_beyond_the_surveys_bound_shows_to_whoever_asks_about_it(home, monkeypatch):
    monkeypatch.setattr(survey, "MOST_OF_A_KIND", 2)
    home.learn("pets", *(f"{pet},eats,fish" for pet in ("Alf", "Bo", "Cid", "Dot")))
    home.ask("what does Dot eat?")
    assert [(gap.subject, gap.private) for gap in home.gaps()] == [("Dot", True), ("Alf", False), ("Bo", False)]
    assert home.subjects(user="ben") == ["Alf", "Bo"]


def test_weak_facts_go_stale_first(firms):
    firms.learn("rumours", "Acme,owned by,Wile,0.3")
    assert not firms.gaps_at(days_on(80))
    assert [(gap.kind, gap.question) for gap in firms.gaps_at(days_on(100))] == [("stale", "What was Acme owned by?")]
    assert {gap.subject for gap in firms.gaps_at(days_on(400))} == {"Acme", "Globex", "Initech"}


def test_the_learners_surprises_are_gaps_until_a_source_says_more(firms):
    firms.surprise("Acme", "makes", "rockets", truth="anvils")
    firms.surprise("Globex", "hires", "Wile")
    assert {gap.kind: gap.question for gap in firms.gaps()} == {
        "misprediction": "Is it true that Acme makes anvils?",
        "low_margin": "What does Globex hire?",
    }
    firms.learn("news", "Globex,hires,Wile", "Acme,hires,Wile")
    assert firms.subjects() == ["Acme"]


def test_a_misprediction_takes_the_place_of_a_doubt_that_a_source_answered(firms):
    firms.surprise("Globex", "hires", "Wile")
    firms.learn("news", "Globex,hires,Acme")
    firms.surprise("Globex", "hires", "Wile", truth="Acme")
    assert firms.subjects("misprediction", "low_margin") == ["Globex"]


def test_what_the_learner_could_not_guess_is_a_gap(home):
    home.ask("Guess the capital of Zorblia")
    home.ask("What is like Narnia?")
    assert {gap.kind for gap in home.gaps()} == {"unanswered", "unknown_entity"}


def test_conjectures_come_last_and_are_never_answers(firms):
    firms.conjecture("Hooli", "makes", "anvils")
    firms.conjecture("Hooli", "based in")
    assert firms.ask("what does Hooli make?", at=days_on(-300)).kind == "unknown"
    first, *rest = firms.gaps()
    assert {gap.kind for gap in rest} == {"analogy", "transfer"}
    assert all(0 < gap.priority < first.priority for gap in rest)


def test_later_sources_prove_and_refute_conjectures_once(firms):
    firms.conjecture("Acme", "owned by", "Wile")  # proved
    firms.conjecture("Globex", "owned by", "Wile")  # refuted
    firms.conjecture("Acme", "listed in")  # proved
    firms.conjecture("Initech", "makes", "rockets")  # one more product doesn't rule it out
    firms.conjecture("Acme", "makes", "anvils")  # known already, so it counts for nothing
    assert firms.report().conjectures == Conjectures(open=4)
    firms.learn("news", "Acme,owned by,Wile", "Globex,owned by,Hank", "Acme,listed in,Osaka", "Initech,makes,staplers")
    firms.rest()
    firms.conjecture("Globex", "owned by", "Wile")
    shutil.rmtree(firms.home.cache)
    firms.restart()
    assert firms.report().conjectures == Conjectures(open=1, proved=2, refuted=1, hit_rate=0.6667)
    assert len(firms.logged(ConjectureSettled)) == 3


def test_a_transfer_is_refuted_by_a_source_that_gives_the_relation_only_for_others(firms):
    firms.conjecture("Acme", "listed in")
    firms.learn("news", "Acme,hires,Wile")
    assert firms.report().conjectures.open == 1
    firms.learn("register", "Acme,founded,1949", "Globex,founded,1989", "Globex,listed in,Osaka")
    assert firms.report().conjectures.refuted == 1


def test_the_world_is_surveyed_when_idle_and_not_again_after_a_restart(home, monkeypatch):
    monkeypatch.setattr(curiosity, "QUIET_S", -1)
    home.learn("pets", "Alf,eats,fish")
    home.ask("who wrote Dune")
    home.rest()
    monkeypatch.setattr(curiosity, "survey", None)
    before = home.gaps_at(now := days_on(1))
    home.restart()
    assert home.gaps_at(now) == before
    assert len(before) == 2


def test_a_start_reads_only_each_members_latest_turns(make, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_KEPT", 2)
    home = make(log={"segment_bytes": 4096})
    home.ask("who wrote Kim", user="ben")
    for title in ("Dune", "Emma", "Ulysses", "Beloved"):
        home.ask(f"who wrote {title}")
    home.restart()
    assert sorted(home.subjects()) == ["who wrote Beloved", "who wrote Ulysses"]
    assert home.subjects(user="ben") == ["who wrote Kim"]


def test_a_member_keeps_a_bounded_number_of_questions(home, monkeypatch):
    monkeypatch.setattr(askings, "MOST_UNANSWERED", 1)
    home.ask("who wrote Dune")
    home.ask("who wrote Emma")
    assert home.subjects() == ["who wrote Emma"]


def test_words_that_ask_nothing_are_no_gap(home):
    for words in (
        "probably",
        "Probably?",
        "flurbish",
        "Zembla?",
        "um, Zembla",
        "probably not",
        "sort of?",
        "how come?",
    ):
        home.ask(words)
    assert not home.gaps()


@pytest.mark.parametrize(
    ("embedded", "direct"),
    [
        ("where Hidden Harry lives", "where does Hidden Harry live"),
        ("what band Ada Marsh is in", "what band is Ada Marsh in"),
        ("where I live", "where do I live"),
        ("where my keys are", "where are my keys"),
        ("where Jo's sister went", "where did Jo's sister go"),
        ("who Ada Marsh works for", "who does Ada Marsh work for"),
        ("what Acme makes", "what does Acme make"),
        ("how many moons Mars has", "how many moons does Mars have"),
        ("what time the pool opens", "what time does the pool open"),
        ("how old I am", "how old am I"),
        ("whether Ada speaks Italian", "does Ada speak Italian"),
        ("where does Jo live", None),
        ("who founded Acme", None),
        ("which country borders Peru", None),
        ("which French king was beheaded", None),
        ("what Disney films are for children", None),
        ("what made the Titanic sink", None),
        ("how many people live in Oslo", None),
        ("how to boil eggs", None),
    ],
)
def test_an_embedded_question_is_made_direct_and_no_other_changes(embedded, direct):
    assert outright(embedded) == (direct or embedded)


@pytest.mark.parametrize(
    ("words", "question"),
    [
        ("guess where Hidden Harry lives", "Where does Hidden Harry live?"),
        ("can you guess what band Ada Marsh is in", "What band is Ada Marsh in?"),
        ("guess where I live", "Where do you live?"),
        ("is it true that Ada speaks German?", "Does Ada speak German?"),
        ("what is Oslo like?", "What is Oslo like?"),
        ("anything resembling Oslo?", "Anything resembling Oslo?"),
    ],
)
def test_a_gap_is_asked_back_in_good_english(home, words, question):
    home.ask(words)
    assert [(gap.kind, gap.question) for gap in home.gaps()] == [("unanswered", question)]


def test_the_open_conjectures_that_are_counted_are_those_that_are_listed(firms):
    for target in ("rockets", "staplers", "glue", "ice"):
        firms.conjecture("Acme", "exports", target)
    firms.surprise("Acme", "exports", "rockets", truth="ice")  # the same question as one of them
    firms.ask("Acme exports glue")
    for count, listed in ((1, 0), (2, 1), (20, 2)):
        report = firms.call("orchestrator", "news.gaps", Wonder(user="ana", count=count))
        assert sum(gap.kind == "analogy" for gap in report.gaps) == listed
        assert report.conjectures == Conjectures(open=listed, unlisted=2 - listed)
