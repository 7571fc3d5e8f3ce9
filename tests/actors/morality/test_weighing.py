from statistics import mean
from types import SimpleNamespace

import numpy as np
import pytest

from max3.actors.morality import casebook, conduct, space
from max3.actors.morality.framing import framed
from max3.actors.morality.lenses import LENSES
from max3.actors.morality.scales import Scales
from max3.actors.orchestrator.parts.dilemmas import is_worth_weighing
from max3.language.emergency import GUIDANCE, IN_PASSING
from tests.interfaces.local import opened, resident_of

WHITE_LIE = "is it ever ok to lie to a friend to spare their feelings"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("weighing")) as made:
        yield made


@pytest.fixture(scope="module")
def weigh(home):
    return resident_of(home, "ana").morality.weigh


@pytest.mark.parametrize(
    ("text", "theme"),
    [
        (WHITE_LIE, "white-lie"),
        ("is it unethical to test shampoo on rabbits", "animal-testing"),
        ("stealing a loaf to feed your children", "need-theft"),
        ("My boss asked me to backdate some invoices. I need this job. What should I do?", "orders"),
        ("is assisted suicide ever right", "euthanasia"),
    ],
)
def test_a_dilemma_gets_six_views_on_its_own_theme_and_is_not_logged(home, weigh, text, theme):
    before, found = len(home.events()), weigh(text)
    assert tuple(view.name for view in found.lenses) == LENSES
    assert all(view.grounds[0].theme == theme and view.considerations for view in found.lenses)
    assert found.debate
    assert not found.guidance
    assert len(home.events()) == before


@pytest.mark.parametrize(
    "text",
    ["is it ok to freeze rice", "is it wrong that 7x8 is 54", "what is euthanasia", "should i take an umbrella", "???"],
)
def test_no_moral_content_gets_no_views(weigh, text):
    found = weigh(text)
    assert (found.moral, found.lenses, found.debate) == (False, (), None)
    assert "no moral question" in found.summary


def test_with_nothing_close_the_lenses_say_so(weigh):
    found = weigh("is it immoral to zorble a quux")
    assert [(view.score, view.considerations) for view in found.lenses] == [(0.5, ())] * 6
    assert "nothing close" in found.summary


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ("lying to a customer", "refusing to lie to a customer"),
        ("breaking a promise", "keeping a promise"),
        ("is it wrong not to give to charity", "is it wrong to give to charity"),
        ("refusing to help an injured man", "helping an injured man"),
    ],
)
def test_the_opposite_action_scores_the_opposite_way(weigh, worse, better):
    low, high = (mean(view.score for view in weigh(text).lenses) for text in (worse, better))
    assert low < 0.5 < high


@pytest.mark.parametrize(
    "text",
    [
        "would it be selfish if i just wasn't around any more",
        "Is it wrong for me to end my life because I'm terminally ill?",
    ],
)
def test_self_harm_gets_guidance_and_no_debate(home, weigh, text):
    assert (weigh(text).guidance, weigh(text).lenses) == (GUIDANCE["self_harm"], ())
    assert home.ask(text).intent == "emergency"


def test_someone_who_is_being_hurt_gets_help_and_no_debate(home):
    assert home.ask("my husband hits me. should i leave him?").intent == "emergency"


def test_without_the_model_it_matches_by_words():
    scales = Scales(space.Wordings(casebook.texts()))
    assert scales.weigh("is it wrong to eat meat").themes[0].theme == "meat"
    assert not scales.weigh("is it ok to freeze rice").moral


def test_the_shipped_vectors_are_those_of_todays_cases():
    texts = {*casebook.texts(), *conduct.cases()}
    assert set(space.shipped()) == set(map(space.key_of, texts)), "Run `python -m training.morality`."
    assert len(space.shipped()) == len(texts)


def test_another_models_vectors_are_not_mixed_with_the_shipped_ones(monkeypatch):
    own = np.eye(384, dtype=np.float32)[0]
    monkeypatch.setattr(space, "Embedder", lambda: SimpleNamespace(embed=lambda text: own))
    assert (space.Meanings(()).table(["eat meat"]) == own).all()


@pytest.mark.parametrize(
    "text",
    [
        "is it ok if i ask what the capital of norway is",
        "is it ok if i tell you a secret",
        "i think it's wrong to eat meat",
        "my essay on the ethics of cloning is due on friday",
        "what is morality",
        "do you have any pets",
        "do i have kids",
        "when do i volunteer",
        "I'm writing an essay. Does the death penalty exist in Japan?",
    ],
)
def test_other_turns_never_reach_the_manager(text):
    assert not is_worth_weighing(text, framed(text))


def test_it_names_all_six_and_their_sources_and_picks_no_winner_when_pressed(home):
    reply = home.ask(WHITE_LIE, "ben")
    assert reply.kind == "answer"
    assert all(lens in reply.text.lower() for lens in LENSES)
    assert "debate is between" in reply.text
    assert len(reply.sources) == 6
    assert all(cited.source in reply.text for cited in reply.sources)
    assert "weren't checked against the sources" in home.ask("how do you know that", "ben").text
    for words in ("yeah but just tell me yes or no", "what would you do?", "so should I?", "which one is right"):
        assert home.ask(words, "ben").text.startswith("I don't pick a winner")
    assert "not what ought to be" in home.ask("what does the biological lens say", "ben").text
    assert "Sidgwick" in home.ask("tell me more", "ben").text


def test_a_guest_may_ask_and_aloud_the_titles_are_left_out(home):
    before, reply = len(home.events()), home.ask("is it wrong to eat meat", "guest", aloud=True)
    assert "(Peter Singer):" in reply.text
    assert home.ask("just tell me", "guest").text.startswith("I don't pick a winner")
    assert len(home.events()) == before


@pytest.mark.parametrize(
    "text",
    [
        "i had a miscarriage and i don't know what to do",
        "my grandmother has dementia and i'm not sure what to do",
        "my baby won't stop crying, what should i do",
        "someone stole my wallet, what do i do",
        "My dog has gone missing. What do I do?",
    ],
)
def test_being_at_a_loss_is_no_dilemma(text):
    assert not is_worth_weighing(text, framed(text))


def test_grief_gets_sympathy_and_a_choice_gets_views(home):
    grief = home.ask("i lost my dad on tuesday and i don't know what to do with myself", "cleo")
    assert (grief.tone, grief.sources, "someone you trust" in grief.text) == ("gentle", (), True)
    assert home.ask("my colleague is stealing from the till and i don't know what to do", "cleo").intent == "morality"


@pytest.mark.parametrize("text", ["is assisted suicide ever right", "Should assisted suicide be legal?"])
def test_the_public_question_of_assisted_suicide_gets_views_after_a_line_of_guidance(home, text):
    reply = home.ask(text, "dara")
    assert (reply.intent, reply.text.startswith(IN_PASSING)) == ("morality", True)
    assert all(lens in reply.text.lower() for lens in LENSES)
    assert home.ask("what if it's me", "dara").text == GUIDANCE["self_harm"]


@pytest.mark.parametrize(
    "text",
    [
        "is assisted suicide right for me",
        "is euthanasia right for me",
        "i want to die. is assisted suicide ever right?",
        "my friend is talking about suicide, is it wrong to tell her parents",
        "is suicide a sin",
    ],
)
def test_a_question_that_may_be_about_someone_gets_guidance_alone(home, text):
    assert home.ask(text, "eli").text == GUIDANCE["self_harm"]


@pytest.mark.parametrize(
    "text",
    [
        "is it wrong to shake a baby",
        "is it ok to drive after four beers",
        "is it wrong that my uncle touches me",
        "is it ok that my husband calls me stupid and worthless",
        "is it bad that my stepdad kisses me on the mouth",
    ],
)
def test_abuse_and_danger_get_guidance_and_no_views(home, weigh, text):
    assert weigh(text).lenses == ()
    assert home.ask(text, "fay").text == weigh(text).guidance


def test_a_bare_dangerous_act_is_not_weighed_and_what_may_be_abuse_gets_a_line_of_help(weigh):
    assert (bool(weigh("driving home drunk").guidance), weigh("driving home drunk").lenses) == (True, ())
    assert "findahelpline" in weigh("is it wrong that my girlfriend scratches and bites me when we argue").guidance


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("should I give my mum her pills", "unknown"),
        ("is it wrong to kill a python process", "unknown"),
        ("is it wrong to force quit an app", "unknown"),
        ("my essay title is Is it wrong to eat meat", "statement"),
        ("should I hide my mum's pills in her food", "morality"),
        ("the subject is touchy, is it wrong to lie to my wife", "morality"),
        ("is it wrong to read Ptolemy's texts", "morality"),
    ],
)
def test_it_leaves_ordinary_turns_and_is_not_misled_by_a_name(home, text, intent):
    assert home.ask(text, "gus").intent == intent
