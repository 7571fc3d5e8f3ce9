"""The resident's answers to sight's requests, whether or not there is a sight manager."""

from contextlib import suppress
from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.sight.manager import Sight
from max3.actors.sight.report import Enroll, Identify, Look, SightStatus, Switch, Unenroll
from max3.actors.sight.wording import REPLIES
from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.events.household import GUEST
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    orchestrator, sight = peer(runtime, Orchestrator), peer(runtime, Sight)
    is_there, is_on = Sight.is_wanted(settings), settings.vision.enabled
    match op:
        case "sight.in_view":
            with suppress(MaxError):  # a spoken turn must not fail for this
                return sight.in_view() if is_on else []
            return []
        case "sight.status":
            return sight.status() if is_there else SightStatus(state="off")
        case "sight.switch":
            asleep = Switch.parse(fields).asleep
            if not is_on and not asleep:
                raise MaxError(REPLIES["off"])
            if is_on:
                sight.switch(asleep)
            return sight.state() if is_on else "off"
        case "sight.look":
            look = Look.parse(fields)
            if not is_there and not look.file:
                raise MaxError(REPLIES["off"])
            if look.user == GUEST and not look.file:
                raise MaxError(REPLIES["members_only"])
            adults = [member.name for member in orchestrator.roster.members() if not member.child]
            scene = sight.look(look.file, look.user in adults) if is_there else None  # or the client looks by itself
            return scene.nameless() if scene and look.user == GUEST else scene
        case "sight.forget":
            return orchestrator.membership.forget_face(Unenroll.parse(fields))
        case "sight.identify" | "sight.enroll" if settings.models.faces is None:
            raise MaxError(REPLIES["no_pack"])
        case "sight.identify":
            return sight.identify(Identify.parse(fields).file)
        case "sight.enroll":
            enroll = Enroll.parse(fields)
            enrolled = sight.portraits(enroll.user, enroll.files)  # first, so that a bad file makes no member
            orchestrator.usher.record(enroll.user, enroll.correlation_id, enrolled)
            return len(enrolled.vectors)
    raise unknown(op)
