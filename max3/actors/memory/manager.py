"""Everything that members have told or given MAX."""

from datetime import tzinfo

from max3.actors.manager import Manager, Runtime, Setup
from max3.actors.memory.archive import Archive
from max3.actors.memory.files import Step
from max3.actors.reports import Held, Hit
from max3.config.errors import MaxError
from max3.events.conversation import Answer
from max3.events.envelope import Event
from max3.language.embedder import Embedder


class Memory(Manager):
    name = "memory"
    folds = Archive.folds

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        try:
            embedder = Embedder(*setup.embedder) if setup.embedder else None
        except MaxError as error:
            embedder = None
            self._notices.append(f"{error} Until then, memories are found by their words alone.")
        self._archive = Archive(setup, self.log, embedder)
        self.cache = self._archive.cache

    def resumes_at(self) -> int:
        return self._archive.cache.position

    def fold(self, event: Event) -> None:
        self._archive.fold(event)

    def settle(self) -> None:
        self._archive.settle()

    def save(self, position: int) -> None:
        self._archive.save(position)

    def recall(self, member: str, query: str, count: int) -> list[Hit]:
        return self._archive.recall(member, query, count)

    def answer(self, member: str, question: str, zone: tzinfo) -> Answer | None:
        return self._archive.quote(member, question, zone)

    def overview(self, member: str, zone: tzinfo) -> Answer | None:
        return self._archive.overview(member, zone)

    def held(self, member: str) -> list[Held]:
        return []

    def keep(self, member: str, step: Step) -> int:
        return self._archive.keep(member, step, self.append)

    def digest(self, names: dict[str, str]) -> str:
        return self._archive.digest(names)
