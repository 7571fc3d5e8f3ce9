"""A server on loopback, and a client that uses it as Home Assistant does: a connection for each request."""

import asyncio
import threading
from contextlib import contextmanager, suppress

import numpy as np
from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.tts import Synthesize

from max3.interfaces.wyoming.server import Server, listen
from max3.perception.audio import RATE, Sound
from tests.interfaces.place import PATIENCE_S

HOST = "127.0.0.1"


def pcm(samples, rate=RATE, width=2, channels=1):
    whole = (np.repeat(Sound(samples, RATE).at(rate), channels).astype(float) * 2**31).astype("<i4")
    data = whole.view(np.uint8).reshape(-1, 4)[:, 4 - width :]
    return (data ^ 128 if width == 1 else data).tobytes()


def utterance(samples, rate=RATE, width=2, channels=1, **fields):
    """Its chunks end in the middle of samples."""
    data, layout = pcm(samples, rate, width, channels), (rate, width, channels)
    chunks = [AudioChunk(*layout, data[start : start + 2047]) for start in range(0, len(data), 2047)]
    return [Transcribe(language="en", **fields), AudioStart(*layout), *chunks, AudioStop()]


def sound_of(events):
    data = b"".join(AudioChunk.from_event(event).audio for event in events if AudioChunk.is_type(event.type))
    return Sound(np.frombuffer(data, "<i2").astype(np.float32) / 2**15, AudioStart.from_event(events[0]).rate)


class Assistant:
    def __init__(self, port):
        self.port = port

    def client(self):
        return AsyncTcpClient(HOST, self.port, read_timeout=PATIENCE_S)

    def exchange(self, messages, until=None):
        """Every event up to one of that type, or else until the server hangs up."""

        async def talk():
            async with self.client() as client:
                for message in messages:
                    await client.write_event(message.event() if hasattr(message, "event") else message)
                events = []
                while not (events and events[-1].type == until) and (event := await client.read_event()):
                    events.append(event)
                return events

        return asyncio.run(talk())

    def hear(self, samples, **options):
        (event,) = self.exchange(utterance(samples, **options), "transcript")
        return Transcript.from_event(event).text

    def tell(self, text, **fields):
        async def talk():
            async with self.client() as client:
                await client.write_event(Transcript(text, **fields).event())
                return await client.read_event()

        return asyncio.run(talk())

    def say(self, text, **fields):
        return sound_of(self.exchange([Synthesize(text, **fields)], "audio-stop"))


@contextmanager
def serving(services):
    with listen(HOST, 0) as listener:
        port, runner = listener.getsockname()[1], asyncio.Runner(loop_factory=asyncio.new_event_loop)
        task = runner.get_loop().create_task(Server(services).serve(listener))

        def run():
            with runner, suppress(asyncio.CancelledError):
                runner.get_loop().run_until_complete(task)

        (thread := threading.Thread(target=run)).start()
        try:
            yield Assistant(port)
        finally:
            task.get_loop().call_soon_threadsafe(task.cancel)
            thread.join()
