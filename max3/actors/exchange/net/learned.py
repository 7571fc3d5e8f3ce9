"""A finished net with its catalogue, as the learner serves it and as a notebook gets it. It needs no JAX."""

import gc
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from max3.actors.exchange.net.catalogue import Catalogue, Entry
from max3.actors.exchange.net.notes import Notes
from max3.actors.machine.priority import give_back_memory
from max3.config.errors import MaxError
from max3.events.conversation import Citation
from max3.events.vocabulary import name_key
from max3.language.words import without_article
from max3.learning.results import Triple

if TYPE_CHECKING:
    from max3.learning.predictor import Predictor

NET, NOTES, VECTORS = "net", "notes.json", "vectors"
ENTITY = "entity"  # the pool


class Learned:
    """`net` knows things by their IDs. `find` and `names` go between those and what people call them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notes = Notes.model_validate_json((folder / NOTES).read_bytes())

    @cached_property
    def net(self) -> "Predictor":
        from max3.learning.predictor import Predictor

        return Predictor.load(self.folder / NET)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.folder)

    @cached_property
    def names(self) -> dict[str, str]:
        """By ID."""
        things = self.catalogue.things
        return dict(zip(things["id"].to_pylist(), things["name"].to_pylist(), strict=True))

    def find(self, name: str) -> str:
        """The ID of the likeliest thing of this name."""
        return self.meanings(name)[0].id

    def table(self) -> Any:
        """The LanceDB table of the things' vectors, with `id`, `name`, `category` and `vector`."""
        from max3.storage.symbols import open_symbols

        return open_symbols(self.folder / VECTORS)

    def release(self) -> None:
        """Give back the memory that answering took. The next question maps the files again."""
        if [self.__dict__.pop(name) for name in ("net", "catalogue", "names") if name in self.__dict__]:
            gc.collect()
            give_back_memory()

    def meanings(self, name: str) -> list[Entry]:
        """Of a name as someone typed it, or of an ID."""
        key, catalogue = name_key(name), self.catalogue
        bare = " ".join(without_article(tuple(key.split())))
        found = (
            catalogue.called(key) or catalogue.called(bare, key.startswith(("a ", "an "))) or catalogue.entries([name])
        )
        if not found:
            near = catalogue.spelt_like(bare) if bare else None
            remedy = f"Did you mean {near.name}?" if near else "Ingest some facts about it first."
            raise MaxError(f"The learner knows nothing called {name[:80]!r}. {remedy}")
        return found

    def sources(self, triple: Triple) -> list[Citation]:
        return [self.notes.citations[position] for position in self.catalogue.events(triple)]
