"""What each of a peer's events calls for. Its context, speaker, model and voice are never read."""

from wyoming.asr import Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event
from wyoming.handle import Handled, NotHandled
from wyoming.ping import Pong
from wyoming.tts import SynthesizeStopped

from max3.actors.requests import LONGEST_TEXT
from max3.config.errors import MaxError, explain
from max3.interfaces.wyoming.info import LANGUAGE, info
from max3.interfaces.wyoming.peer import MALFORMED, Peer
from max3.interfaces.wyoming.recording import Recording
from max3.interfaces.wyoming.services import Services
from max3.perception.audio import to_pcm

CHUNK = 2048  # samples: a tenth of a second, which a satellite's small buffer can take
WIDTH, CHANNELS = 2, 1
UNHANDLED = ("unknown", "refusal")
INFO = info()


def _text(event: Event, key: str = "text", default: str | None = None) -> str:
    text = default if event.data.get(key) is None else event.data[key]
    if not isinstance(text, str) or text.encode(errors="replace").decode() != text:
        raise MaxError(MALFORMED)
    return text


def _bounded(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise MaxError(f"The text is over {LONGEST_TEXT:,} characters. Send less at a time.")
    return text


def _require_plain(event: Event) -> None:
    if _text(event, "text_format", "text") != "text":
        raise MaxError("MAX speaks only plain text. Send it without markup.")


class Session:
    def __init__(self, peer: Peer, services: Services) -> None:
        self._peer, self._services = peer, services
        self._recording = Recording()
        self._streamed: str | None = None  # the text so far, while it comes in pieces

    async def run(self) -> None:
        while event := await self._peer.receive():
            await self._handle(event)

    async def _handle(self, event: Event) -> None:
        """The protocol has a server drop any event that it doesn't know."""
        match event.type:
            case "describe":
                await self._peer.send(INFO)
            case "ping":
                await self._peer.send(Pong(_text(event, default="") or None))
            case "transcribe":
                if (_text(event, "language", "") or LANGUAGE).lower().replace("_", "-").split("-")[0] != LANGUAGE:
                    raise MaxError("MAX hears only English. Choose that as the language.")
            case "audio-start":
                self._recording = Recording()
            case "audio-chunk":
                if not event.data.keys() >= {"rate", "width", "channels"}:
                    raise MaxError(MALFORMED)
                self._recording.add(AudioChunk.from_event(event))
            case "audio-stop":
                recording, self._recording = self._recording, Recording()
                await self._peer.send(Transcript(await self._services.transcribe(recording), language=LANGUAGE))
            case "transcript":
                await self._peer.send(await self._answer(_text(event)))
            case "synthesize" if self._streamed is None:  # within a stream it is a copy, for older servers
                _require_plain(event)
                await self._speak(_bounded(_text(event)))
            case "synthesize-start":
                _require_plain(event)
                self._streamed = ""
            case "synthesize-chunk":
                self._streamed = _bounded((self._streamed or "") + _text(event))
            case "synthesize-stop":
                text, self._streamed = self._streamed or "", None
                await self._speak(text)
                await self._peer.send(SynthesizeStopped())

    async def _answer(self, text: str) -> Handled | NotHandled:
        try:
            reply = await self._services.answer(text)
        except Exception as error:  # Home Assistant says this aloud, whereas it would only log an error
            return NotHandled(explain(error))
        if reply.kind in UNHANDLED:
            return NotHandled(reply.text)
        return Handled(reply.text, continue_conversation=reply.kind == "question")

    async def _speak(self, text: str) -> None:
        layout = self._services.rate, WIDTH, CHANNELS
        await self._peer.send(AudioStart(*layout))
        async for phrase in self._services.speak(text):
            for start in range(0, len(phrase), CHUNK):
                pcm = to_pcm(phrase[start : start + CHUNK]).astype("<i2")
                await self._peer.send(AudioChunk(*layout, pcm.tobytes()))
        await self._peer.send(AudioStop())
