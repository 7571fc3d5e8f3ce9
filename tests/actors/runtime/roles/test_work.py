import numpy as np
import pytest

from max3.actors.learner import afar
from max3.actors.runtime.roles import speaking
from max3.actors.runtime.roles.board import Board
from max3.config.extras import has_extra
from max3.config.home import Home
from max3.events.voice import Tuning
from max3.learning.net import VectorAgentNet
from max3.learning.settings import Settings
from tests.actors.learner import world
from tests.interfaces.local import opened, resident_of


def trained(home):
    net = VectorAgentNet.for_triples(Settings(width=16, epochs=4, folds=0), seed=1)
    net.add(world.facts())
    pupil = afar.Pupil(home, net)
    for _ in pupil.study():
        pupil.net()  # as a checkpoint does
    return pupil.net().vectors("entity")


@pytest.mark.parametrize("lost_at", [None, "stretch", "packed"])
def test_a_net_comes_out_the_same_wherever_it_is_trained(tmp_path, node, monkeypatch, lost_at):
    home = Home(tmp_path)
    at_home = trained(home)
    monkeypatch.setattr(afar, "STRETCH_S", -1)
    node.place(home, "think")
    node.on_call = lambda method: setattr(node, "is_dead", method == lost_at and len(node.received) > 4)
    np.testing.assert_array_equal(trained(home), at_home)
    assert node.methods().count("stretch") > 1
    assert node.is_dead == bool(lost_at)
    assert not any(bytes(tmp_path) in call for call in node.received)
    Board(home).clear()


def test_only_an_adults_reply_that_quotes_no_child_is_spoken_elsewhere(household, node, monkeypatch):
    monkeypatch.setattr(speaking.Speaker, "__init__", lambda *_: None)
    monkeypatch.setattr(speaking.Speaker, "voiced", lambda _, text, tuning: (1, text.encode()))
    resident = resident_of(household)
    node.place(household.home, "speak")

    def goes(user, say):
        reply, before = household.ask(say, user), len(node.received)
        made = resident.roles.voiced(user, [source.event_id for source in reply.sources], reply.text, Tuning())
        assert (made == (1, reply.text.encode())) == (len(node.received) > before)
        return made is not None

    household.ask("My cat is called Tom.")
    household.ask("Add sherbet to the shopping list.", "pip")
    assert goes("ana", "What is on the shopping list?")
    resident.mark_child("pip")
    household.ask("Tell Ana that I broke the vase.", "pip")
    assert not goes("ana", "What is two plus two?")  # the message comes with it
    assert not goes("ana", "What is on the shopping list?")
    assert goes("ana", "What is my cat called?")
    assert not goes("pip", "What is two plus two?")
    assert not goes("guest", "What is two plus two?")
    Board(household.home).clear()


@pytest.mark.skipif(not has_extra("voice"), reason="needs the voice extra")
def test_a_spoken_reply_is_made_on_the_node_until_that_is_lost(household, node):
    from max3.interfaces.voice.ear import Recognised, Who
    from max3.interfaces.voice.mouth import Mouth
    from max3.perception.synthesis import Synthesizer

    mouth = Mouth(resident_of(household), Synthesizer(household.settings, threads=1))
    node.place(household.home, "speak")
    for node.is_dead in (False, True):
        (sound,) = mouth.answer(Recognised("What is two plus three?", Who("ana"), {}), 0).sounds
        assert len(sound.samples) > sound.rate / 2
        assert Board(household.home).roles()[1].calls == 1
    Board(household.home).clear()


@pytest.mark.skipif(not has_extra("vision"), reason="needs the vision extra")
@pytest.mark.parametrize("is_there", [False, True])
def test_a_cameras_frames_never_travel_and_nor_does_a_childs_picture(tmp_path, node, monkeypatch, is_there):
    from max3.perception.sight import objects
    from tests.samples.sights import filmed, make_pack, picture, saved

    monkeypatch.setattr(objects.Detector, "__init__", lambda *_: None)
    monkeypatch.setattr(objects.Detector, "things", lambda *_: [objects.Thing("cat", 1.0)])
    vision = {"camera": filmed(tmp_path / "camera.avi", [picture("ana")]), "on_watch_node": is_there}
    empty, face = saved(tmp_path / "empty.bmp", picture()), saved(tmp_path / "ana.bmp", picture("ana", pose=1))
    monkeypatch.setenv("MAX3_VISION__ENABLED", "true")  # for the server too
    monkeypatch.setenv("MAX3_MODELS__FACES", make_pack(tmp_path / "pack"))
    with opened(tmp_path / "home", embed=False, vision=vision) as home:
        resident = resident_of(home, "ana")
        node.place(home.home, "watch")
        resident.mark_child("pip")
        resident.sight.enroll("ana", [face])

        def pictures_sent():
            return sum(len(call) > picture().nbytes for call in node.received)

        assert resident.sight.look().text.startswith("I can see you and a cat")
        assert bool(node.received) == is_there
        for file, user in ((empty, "pip"), (empty, "guest"), (face, "ana")):
            assert "cat" in resident.sight.look(file, user=user).text
        assert pictures_sent() == 0
        assert "cat" in resident.sight.look(empty).text
        assert pictures_sent() == 1

        node.is_dead = True
        assert "cat" in resident.sight.look(empty).text
        assert ("unavailable" in home.ask("What do you see?").text) == is_there
        Board(home.home).clear()
