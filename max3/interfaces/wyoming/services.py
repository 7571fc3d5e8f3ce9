"""Hearing, conversation and speech for every peer. All that takes time runs in a thread, off the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor

from max3.actors.machine.quiet import disturb
from max3.actors.reports import Reply
from max3.events.emotion import Prosody, Tone
from max3.events.voice import Tuning
from max3.interfaces.client import Resident
from max3.interfaces.wyoming.identity import Identity
from max3.interfaces.wyoming.recording import Recording
from max3.perception.audio import Samples
from max3.perception.prosody import measure
from max3.perception.synthesis import Synthesizer
from max3.perception.synthesis.delivery import shaded
from max3.perception.transcriber import Transcriber


class Services:
    def __init__(
        self, connect: Callable[[], Resident], identity: Identity, transcriber: Transcriber, synthesizer: Synthesizer
    ) -> None:
        """`connect` is called for each request: a connection carries one at a time, so a slow turn would stop all."""
        self._connect, self._identity = connect, identity
        self._transcriber, self._synthesizer = transcriber, synthesizer
        self.rate = synthesizer.rate
        # Each engine already uses several cores, so its work queues. Speech queues a phrase at a time.
        self._ears, self._mouth = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        # A pipeline's stages come on separate connections, and only their text joins them. So that no words are held,
        # the latest transcript's sound and the latest reply's tone wait under a hash.
        self._prosody: dict[int, Prosody | None] = {}
        self._tone: dict[int, Tone] = {}

    async def transcribe(self, recording: Recording) -> str:
        names = await asyncio.to_thread(self._hints)
        return await asyncio.wrap_future(self._ears.submit(self._hear, recording, names))

    async def answer(self, text: str) -> Reply:
        return await asyncio.to_thread(self._ask, text)

    async def speak(self, text: str) -> AsyncIterator[Samples]:
        """Nothing more is made once the peer has gone."""
        tuning = shaded(await asyncio.to_thread(self._tuning), self._tone.get(hash(text.strip()), "plain"))
        phrases = self._synthesizer.speak(text, tuning)
        while (phrase := await asyncio.wrap_future(self._mouth.submit(lambda: next(phrases, None)))) is not None:
            yield phrase

    def _hear(self, recording: Recording, names: list[str]) -> str:
        text = self._transcriber.transcribe(samples := recording.samples(), names)
        self._prosody = {hash(text.strip()): measure(samples)}
        return text

    def _hints(self) -> list[str]:
        with self._connect() as resident:
            disturb(resident.home)
            return resident.voice.hints(self._identity.member(resident))

    def _ask(self, text: str) -> Reply:
        prosody = self._prosody.pop(hash(text.strip()), None)
        with self._connect() as resident:
            reply = resident.ask(text, user=self._identity.require(resident), aloud=True, joins=False, prosody=prosody)
        self._tone = {hash(reply.text.strip()): reply.tone}
        return reply

    def _tuning(self) -> Tuning:
        with self._connect() as resident:
            disturb(resident.home)
            member = self._identity.member(resident)
            return resident.voice.profile(member).tuning if member else Tuning()
