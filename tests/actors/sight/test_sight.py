import os
import threading
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from pydantic_core import to_jsonable_python

from max3.actors.machine import quiet
from max3.actors.orchestrator.erasure.expiry import Expiry
from max3.actors.requests import Remove
from max3.actors.sight.manager import Sight
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.settings import Settings
from max3.events.envelope import new_id
from max3.interfaces.clients.sight import SightClient
from max3.interfaces.handlers.sight import answer
from max3.perception.sight import fetch
from max3.storage.log.fork import fork
from max3.storage.log.reader import LogReader
from tests.household import Household
from tests.samples.sights import filmed, make_pack, photo, picture, saved


class Room(Household):
    """With a clock that only `watch` moves, and the real client in place of a socket."""

    now, wall = 0.0, 1e9

    def __init__(self, folder, **sections):
        super().__init__(folder, embed=False, **sections)
        self.sight = SightClient(Line(self), "ana", lambda progress: None)

    @property
    def manager(self):
        return self.followers["sight"].catch_up()

    def configure(self, **sections):
        self.settings = Settings(knowledge={"starter": False}, **sections)
        self.restart()

    def last_turn(self, seconds_ago):
        quiet.disturb(self.home)
        os.utime(self.home.last_turn, (Room.wall - seconds_ago,) * 2)

    def watch(self, seconds, step=3.0, since_turn=1000):
        """Returns how many frames were taken."""
        before = self.manager._eyes.frames
        for _ in range(round(seconds / step)):
            Room.now += step
            self.last_turn(since_turn)
            with suppress(MaxError):
                self.manager.tick()
            self.manager._job.result()
        return self.manager._eyes.frames - before

    def enroll(self, *names):
        for name in names:
            self.sight.enroll(name, [saved(self.home.root.parent / f"{name}.bmp", picture(name, pose=9))])

    def sightings(self):
        return [event.payload.type.split(".")[-1] for event in self.events() if event.payload.type.startswith("sight")]

    def has_camera_open(self):
        return any(file.path == self.settings.vision.camera for file in psutil.Process().open_files())


class Line:
    def __init__(self, room):
        self._room, self.home = room, room.home

    def call(self, op, fields=None):
        return to_jsonable_python(answer(op, fields or {}, self._room.settings, self._room))

    call_if_running = call


@pytest.fixture
def make_room(tmp_path, monkeypatch):
    """Each of the camera's frames shows for a hundred seconds."""
    monkeypatch.setattr(Sight, "clock", staticmethod(lambda: Room.now))
    monkeypatch.setattr(quiet, "time", SimpleNamespace(time=lambda: Room.wall))  # a slow machine ends no turn
    monkeypatch.setattr("max3.actors.sight.yielding.POSES_APART_S", 0)
    monkeypatch.setattr("max3.actors.sight.yielding.MOST_TRIES", 6)
    rooms = []

    def make(*frames, enabled=True):
        vision = {"enabled": enabled, "camera": filmed(tmp_path / "room.avi", frames)}
        rooms.append(Room(tmp_path / "home", vision=vision, models={"faces": make_pack(tmp_path / "pack")}))
        return rooms[-1]

    yield make
    for room in rooms:
        room.stop()


def test_without_vision_there_is_no_manager_and_prints_can_still_be_erased(make_room):
    room = make_room(picture("ana"))
    room.enroll("ana", "ben")
    room.configure()
    assert "sight" not in room.followers
    assert (room.sight.status().state, room.sight.in_view(), room.sight.sleep()) == ("off", [], "off")
    assert "vision.enabled" in room.ask("What do you see?").text
    with pytest.raises(MaxError, match=r"models\.faces"):
        room.enroll("cy")
    assert [room.sight.forget("ben"), room.sight.forget("ben"), room.sightings()] == [True, False, ["enrolled"]]
    assert room.ask("Forget my face").text == "I've forgotten your face."
    assert room.sightings() == []


def test_the_camera_stays_shut_until_it_is_enabled(make_room):
    room = make_room(picture("ana"), enabled=False)
    room.enroll("ana")
    for request in (room.sight.look, room.sight.wake, lambda: room.sight.enroll("ben")):
        with pytest.raises(MaxError, match=r"vision\.enabled"):
            request()
    assert (room.watch(30), room.sight.status().frames, room.has_camera_open()) == (0, 0, False)


def test_a_replayed_home_has_no_camera(make_room, tmp_path):
    room = make_room(picture("ana"))
    room.enroll("ana")
    fork(room.home, None, Home.locate(tmp_path / "past"))
    past = Room(tmp_path / "past", vision=room.settings.vision, models=room.settings.models)
    assert (past.sight.status().state, past.sight.status().enrolled) == ("off", ("ana",))
    assert "replay" in past.ask("Who's there?").text
    with pytest.raises(MaxError, match="replay"):
        past.sight.look()
    assert not past.has_camera_open()
    past.stop()


def test_prints_survive_a_restart_but_are_not_compared_with_another_packs(make_room, tmp_path):
    room = make_room(picture())
    room.enroll("ana", "ben")
    both = saved(tmp_path / "both.bmp", picture("ben", "stranger", "ana"))
    room.restart()
    assert [face.member for face in room.sight.identify([both])[0].faces] == ["ben", None, "ana"]
    room.configure(models={"faces": make_pack(tmp_path / "other", gain=2)})  # whose prints would match
    assert [face.member for face in room.sight.identify([both])[0].faces] == [None] * 3
    assert "another pack" in room.sight.status().problems[0]


def test_a_bad_enrolment_makes_no_member(make_room, tmp_path):
    room = make_room(picture("ana", "ben"))
    for people in ((), ("ana", "ben")):
        with pytest.raises(MaxError, match="one face each"):
            room.sight.enroll("ana", [saved(tmp_path / "a.bmp", picture(*people))])
    with pytest.raises(MaxError, match="just one face"):
        room.sight.enroll("ana")
    with pytest.raises(MaxError, match="guest"):
        room.enroll("guest")
    assert (room.call("orchestrator", "roster.members"), room.sight.status().state) == ([], "ambient")


def test_comings_and_goings_are_logged_once_and_expire(make_room):
    room = make_room(picture("ana", "stranger"), picture())
    room.enroll("ana", "ben")
    room.watch(3)
    assert (room.sight.in_view(), room.sight.status().present) == (["ana"], ())  # one glimpse
    room.watch(9)
    room.restart()
    room.watch(9)
    Room.now += 100  # she has gone, but a pause is not counted as watching
    room.watch(48, step=4)
    assert (room.sight.in_view(), room.sight.status().present) == ([], ("ana",))
    room.watch(20, step=4)
    assert (room.sight.status().present, room.sightings()[2:]) == ((), ["arrived", "left"])
    Expiry(LogReader(room.home), room.manager.append, keep_days=1e-12).step()
    assert room.sightings() == ["enrolled"] * 2


def test_frames_go_by_the_state_and_give_way_to_a_turn(make_room):
    room = make_room(picture("ana"))
    assert room.sight.enroll("ana") == 5
    assert (room.watch(6, step=0.5), room.sight.status().state) == (2, "ambient")
    assert (room.watch(6, step=0.5, since_turn=5), room.sight.status().state) == (6, "conversation")
    assert (room.watch(15, since_turn=0), room.sight.in_view()) == (0, ["ana"])  # as she was when she began to speak
    assert (room.watch(300, step=30, since_turn=0), room.sight.in_view(), room.sight.status().present) == (
        0,
        [],
        ("ana",),
    )
    (thread,) = [thread for thread in threading.enumerate() if thread.name.startswith("sight")]
    assert os.getpriority(os.PRIO_PROCESS, thread.native_id) == min(19, os.nice(0) + 10)


def test_a_command_gives_way_to_a_turn_too(make_room, monkeypatch):
    room = make_room(picture("ana"))
    monkeypatch.setattr("max3.actors.sight.yielding.LONGEST_WAIT_S", -1)
    room.last_turn(0)
    with pytest.raises(MaxError, match="in a conversation"):
        room.enroll("ana")


def test_anyone_may_put_the_camera_to_sleep_and_it_stays_so(make_room):
    room = make_room(picture("ana"))
    room.enroll("ana")
    room.watch(9)
    assert room.has_camera_open()
    assert room.ask("Close your eyes", user="guest").kind == "ack"
    assert (room.has_camera_open(), room.sight.in_view(), room.sight.status().present) == (False, [], ())
    room.watch(3)
    room.restart()
    assert room.ask("Open your eyes", user="guest").kind == "refusal"
    assert "sight wake" in room.ask("What do you see?").text
    assert (room.watch(30), room.sight.status().state, room.has_camera_open()) == (0, "dormant", False)
    room.ask("Open your eyes")
    assert room.watch(9) == 3
    assert room.sightings() == ["enrolled", "arrived", "switched", "left", "switched", "arrived"]


def test_a_lost_camera_is_reported_and_picked_up_again(make_room, tmp_path):
    room = make_room(picture())
    room.watch(3)
    camera = Path(room.settings.vision.camera)
    camera.rename(tmp_path / "away")
    assert room.watch(6) == 0
    assert room.sight.status().problems == (room.ask("What do you see?").text,)
    with pytest.raises(MaxError, match="Plug it in"):
        room.manager.tick()
    (tmp_path / "away").rename(camera)
    assert (room.watch(3), room.sight.status().problems) == (1, ())


def test_without_the_extra_typed_conversation_goes_on(make_room, monkeypatch):
    room = make_room(picture())
    monkeypatch.setattr("max3.config.extras.find_spec", lambda name: None)
    assert room.sight.status().problems == (room.ask("What do you see?").text,)
    assert "--extra vision" in room.sight.status().problems[0]
    assert "4" in room.ask("What is 2 plus 2?").text


def test_a_guest_is_shown_nothing_and_a_removed_member_leaves_nothing(make_room):
    room = make_room(picture("ana", "ben"))
    room.enroll("ana", "ben")
    room.watch(9)
    assert room.ask("Who's there?").text == "I can see you and Ben through the camera."
    guests = room.ask("Who's there?", user="guest")
    assert (guests.kind, guests.sources) == ("refusal", ())
    with pytest.raises(MaxError, match="Only a member"):
        room.sight.look(user="guest")
    assert room.ask("Can you see Ben?", user="guest").intent != "sight"
    ben = room.manager._album.enrolled()["ben"]
    room.call("orchestrator", "membership.remove", Remove(user="ben", correlation_id=new_id()))
    held = room.followers["sight"]._manager  # without catching up, which the eraser must have seen to
    assert ben not in repr([vars(held._album), vars(held._presence)])
    room.watch(9)
    assert (room.sight.in_view(), room.sightings()) == (["ana"], ["enrolled", "arrived"])
    assert not any("Ben" in event.payload.story() for event in room.events())


def test_it_says_what_is_in_real_photographs(make_room):
    room = make_room(photo("chelsea"), photo("astronaut"))
    fetch(room.settings)
    room.ask("What is 2 plus 2?")
    assert room.followers["sight"]._manager is None  # an ordinary turn never calls it
    answer = room.ask("What do you see?")
    assert (answer.text, answer.sources[0].source) == ("I can see a cat through the camera.", "camera")
    assert "camera" in room.ask("How do you know that?").text
    Room.now += 100
    assert room.sight.look().text.startswith("I can see a person through the camera.")
    room.watch(301, step=301)
    assert room.manager._eyes._detector is None
