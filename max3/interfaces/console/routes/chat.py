"""The conversation, typed and spoken."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response

from max3.actors.machine.quiet import disturb
from max3.actors.reports import Reply
from max3.actors.requests import Text
from max3.events.conversation import ReplyGiven, UtteranceHeard
from max3.events.emotion import Prosody, Tone
from max3.events.registry import Record
from max3.interfaces.console.access import WAV, Client, Recording, Shared, SignedIn, Voice
from max3.storage.log.view import LogView

MOST_TURNS = 1000
router = APIRouter(prefix="/api/chat", tags=["Chat"])


class Exchange(Record):
    """One turn. Either half may have been forgotten, or have expired."""

    correlation_id: str
    time: datetime
    said: str | None = None
    reply: Reply | None = None


class Said(Record):
    text: Text
    aloud: bool = False  # it is a transcript, and the reply will be spoken
    prosody: Prosody | None = None


class Heard(Record):
    text: str  # empty if nothing was said
    prosody: Prosody | None


class Line(Record):
    text: Text
    tone: Tone = "plain"


@router.get("/turns")
def turns(console: Shared, session: SignedIn, count: Annotated[int, Query(ge=1, le=MOST_TURNS)] = 50) -> list[Exchange]:
    """Your latest turns, from whichever door they came, the oldest first."""
    found: dict[str, Exchange] = {}
    for event in LogView(console.home, session.name, [UtteranceHeard.type, ReplyGiven.type]).last(2 * count + 1):
        key = event.correlation_id
        turn = found.get(key) or Exchange(correlation_id=key, time=event.time)
        if isinstance(event.payload, UtteranceHeard):
            found[key] = turn.model_copy(update={"said": event.payload.text})
        elif isinstance(event.payload, ReplyGiven):
            reply = Reply(**event.payload.answer.model_dump(exclude={"focus"}), correlation_id=key)
            found[key] = turn.model_copy(update={"reply": reply})
    return list(found.values())[-count:]


@router.post("/ask")
def ask(said: Said, resident: Client) -> Reply:
    """Say or ask one thing."""
    return resident.ask(said.text, aloud=said.aloud, prosody=said.prosody, joins=False)


@router.post("/prepare", status_code=204)
def prepare(voice: Voice) -> None:
    """Load the ears and the voice. The page asks for it as you begin to speak."""
    voice.prepare()


@router.post("/hear", openapi_extra={"requestBody": WAV})
def hear(samples: Recording, voice: Voice, resident: Client) -> Heard:
    """Transcribe 16-bit mono WAV on this machine. The sound is not kept."""
    from max3.perception.prosody import measure

    disturb(resident.home)
    text = voice.hear(samples, resident.voice.hints(resident.user))
    return Heard(text=text, prosody=measure(samples) if text else None)


@router.post("/say", response_class=Response, responses={200: WAV})
def say(line: Line, voice: Voice, resident: Client) -> Response:
    """Speak some text in MAX's voice, as you have tuned it."""
    voice.prepare()
    from max3.perception.synthesis.delivery import shaded

    tuning = shaded(resident.voice.profile(resident.user).tuning, line.tone)
    return Response(voice.say(line.text, tuning), media_type="audio/wav")
