"""The play for a model server that MAX did not start, such as Ollama. MAX never starts or signals one."""

from collections import Counter
from collections.abc import Iterator

from max3.actors.manager import Runtime, Setup
from max3.actors.runtime.upkeep.addresses import SETTINGS, configured, is_listening, place_of
from max3.actors.runtime.upkeep.play import Play
from max3.actors.runtime.upkeep.trail import Trail
from max3.events.upkeep import Repaired

GONE_AFTER = 2  # looks in a row, so that its own restart passes unremarked
LEFT = "It is not MAX's to restart. Turns go on without it."


class OtherServers(Play):
    fault, every_s = "model_server_gone", 10

    def __init__(self, setup: Setup, runtime: Runtime, trail: Trail) -> None:
        super().__init__(setup, runtime, trail)
        self._misses: Counter[str] = Counter()

    def run(self) -> Iterator[Repaired]:
        urls = configured(self.settings.llm)
        for subject in SETTINGS:
            is_gone = subject in urls and not is_listening(*place_of(urls[subject]))
            self._misses[subject] = self._misses[subject] + 1 if is_gone else 0
            if self.is_unresolved(subject):
                if subject not in urls:
                    yield self.made(subject, "It is no longer set.", "Nothing was left to do.", "repaired")
                elif not is_gone:
                    yield self.made(subject, "It listens again.", "Turns use it again.", "repaired")
            elif self._misses[subject] >= GONE_AFTER and self.is_due(subject):
                remedy = f"The model server at {subject} is gone. Start it again, and check with `max3 llm status`."
                yield self.made(subject, "Nothing listens at its address.", LEFT, "contained", remedy)
