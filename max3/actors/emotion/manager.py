"""Reads feelings. What a member has taught it, and how they usually sound, are held in memory and for them alone."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from max3.actors.emotion.occasions import occasion_of
from max3.actors.emotion.reader import Reader, Seen
from max3.actors.emotion.report import Impression, Manner, Reading
from max3.actors.emotion.voices import LATEST, manner_of
from max3.actors.manager import Manager, Runtime, Setup
from max3.config.errors import MaxError
from max3.config.models import EmbedderFiles
from max3.events.emotion import FeelingCorrected, Prosody, VoiceMeasured
from max3.events.envelope import Event
from max3.events.privacy import Erased
from max3.language.embedder import Embedder
from max3.learning.adapting import Adapted

THREADS = 3  # embedding is most of a reading, and runs outside Python's lock
MOST_CORRECTIONS = 200  # the latest of a member's are learned, since a start embeds each again


@cache
def _loaded(files: EmbedderFiles | None) -> Reader:
    with suppress(MaxError):  # memory has told the household that the model doesn't load
        if files:
            return Reader(Embedder(*files).embed)
    return Reader(None)


class Own:
    """By event, so that each can be erased."""

    def __init__(self) -> None:
        self.corrections: dict[str, FeelingCorrected] = {}
        self.seen: dict[str, Seen] = {}
        self.voices: dict[str, Prosody] = {}
        self.net: Adapted | None = None  # made again after any change, so that it depends on the log alone


class Emotion(Manager):
    name = "emotion"
    folds = (FeelingCorrected, Erased)
    folds_recent = (VoiceMeasured,)

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._members: dict[str | None, Own] = defaultdict(Own)

    @property
    def _reader(self) -> Reader:
        return _loaded(self.setup.embedder)

    def fold(self, event: Event) -> None:
        payload, own = event.payload, self._members[event.owner or ""]
        if isinstance(payload, FeelingCorrected):
            own.corrections[event.id], own.net = payload, None
        elif isinstance(payload, VoiceMeasured):
            own.voices = dict([*own.voices.items(), (event.id, payload.prosody)][-LATEST:])
        elif isinstance(payload, Erased):
            own.net = own.net if own.corrections.keys().isdisjoint(payload.ids) else None
            for held in (own.corrections, own.seen, own.voices):
                for erased in held.keys() & payload.ids:
                    del held[erased]

    def _net(self, member: str | None) -> Adapted | None:
        own = self._members[member]
        if own.corrections and not own.net:
            latest = list(own.corrections.items())[-MOST_CORRECTIONS:]
            own.seen = {key: own.seen.get(key) or self._reader.see(told.text) for key, told in latest}
            own.net = self._reader.taught([(own.seen[key], told.feeling) for key, told in latest])
        return own.net

    def read(self, text: str, member: str | None) -> Reading:
        return self._reader.read(self._reader.see(text), self._net(member))

    def read_all(self, asked: Sequence[tuple[str, str | None]]) -> list[Reading]:
        """Texts, each with its member."""
        with ThreadPoolExecutor(THREADS) as threads:
            seen = zip(threads.map(self._reader.see, [text for text, _ in asked]), asked, strict=True)
            return [self._reader.read(one, self._net(member)) for one, (_, member) in seen]

    def heed(self, text: str, member: str, prosody: Prosody | None) -> Impression:
        seen, manner = self._reader.see(text), self.manner(member, prosody)
        reading = self._reader.read(seen, self._net(member))
        return Impression(reading, *occasion_of(self._reader, text, seen, reading, manner), manner)

    def manner(self, member: str, prosody: Prosody | None) -> Manner:
        return manner_of(prosody, list(self._members[member].voices.values()))

    def corrections(self, member: str) -> dict[str, FeelingCorrected]:
        """By the IDs of their events."""
        return dict(self._members[member].corrections)
