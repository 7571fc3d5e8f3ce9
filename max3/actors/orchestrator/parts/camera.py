"""Sight's side of a conversation, and the writing of face prints. There may be no sight manager at all."""

from datetime import UTC, datetime

from max3.actors.manager import Manager, peer
from max3.actors.sight.asking import Wish, wish_in
from max3.actors.sight.manager import Sight
from max3.actors.sight.wording import PERSON, REPLIES, told, told_of
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.config.errors import MaxError
from max3.events.conversation import Answer, Citation, Kind
from max3.events.sight import FaceEnrolled

INTENT = "sight"


def _say(text: str, kind: Kind) -> Answer:
    return Answer(text=text, kind=kind, intent=INTENT, confidence=float(kind != "refusal"))


class Camera:
    def __init__(self, manager: Manager) -> None:
        self._manager, self._sight = manager, peer(manager.runtime, Sight)
        self._is_on = manager.setup.settings.vision.enabled and not manager.setup.home.read_only
        self._why_off = REPLIES["replayed" if manager.setup.home.read_only else "off"]

    def prints(self, member: str) -> Forgetting:
        """From the log, so that they can be erased when vision is no longer configured."""
        found = self._manager.log.events(types=[FaceEnrolled])
        return Forgetting(ids=tuple(event.id for event in found if event.owner == member))

    def respond(self, turn: Turn) -> Outcome | None:
        if not (wish := wish_in(turn.text, turn.names.get(turn.member), turn.names.values())):
            return None
        if wish.intent == "unenroll":
            if turn.is_guest:  # who may be a member, and must not be told that their face isn't held
                return Outcome(_say(REPLIES["members_only"], "refusal"))
            if (prints := self.prints(turn.member)).ids:
                return Outcome(_say(REPLIES["unenrolled"], "ack"), forget=prints)
            return Outcome(_say(REPLIES["no_prints"], "ack"))
        try:
            return Outcome(self._answer(turn, wish))
        except MaxError as error:  # it says how to mend it, and the conversation goes on
            return Outcome(_say(str(error), "refusal"))

    def _answer(self, turn: Turn, wish: Wish) -> Answer:
        match wish.intent:
            case "sleep" if not self._is_on:
                return _say(REPLIES["already_off"], "ack")
            case _ if not self._is_on:
                return _say(self._why_off, "answer" if wish.intent == "state" else "refusal")
            case "state":
                return _say(REPLIES["dormant" if self._sight.state() == "dormant" else "on"], "answer")
            case _ if turn.is_guest and wish.intent != "sleep":  # though anyone may ask not to be watched
                return _say(REPLIES["members_only"], "refusal")
            case "sleep" | "wake":
                self._sight.switch(wish.intent == "sleep")
                return _say(REPLIES["slept" if wish.intent == "sleep" else "woken"], "ack")
            case "find" if not (wish.label or wish.name):
                return _say(REPLIES["unknown_thing"], "refusal")
        return self._look(turn, wish)

    def _look(self, turn: Turn, wish: Wish) -> Answer:
        label, asker = PERSON if wish.intent == "who" or wish.name else wish.label, turn.names.get(turn.member)
        scene, enrolments = self._sight.look_for_turn(label == PERSON)
        if label not in (None, PERSON):
            scene, enrolments = scene.nameless(), []
        text, confidence = (
            told_of(wish.name, scene, asker) if wish.name else told(scene, asker, "camera", label, bool(wish.label))
        )
        # A reply is erased with what it cites, and so with the face of anyone whom it names.
        cited, now = [("camera", turn.heard), *(("face print", key) for key in enrolments)], datetime.now(UTC)
        sources = tuple(Citation(source=source, retrieved_at=now, event_id=key) for source, key in cited)
        return Answer(
            text=text, kind="answer", intent=INTENT, confidence=confidence, sources=sources, chain=(REPLIES["chain"],)
        )
