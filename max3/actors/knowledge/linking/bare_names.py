"""Link a user's file to curated sources. A name is all there is to go on, so in doubt it stays their own thing."""

from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from max3.events.rows import Rows
from max3.events.vocabulary import COUNTRIES, PLACES, WORDS, Role, name_key

NOTABLE = 5.0  # one word means a city only if it is of about 100,000 people, or a sizeable capital
EVERYDAY_WORD = 7.0  # a word's first sense, in lower case, comes before any place but a country or a great city
LONGEST_ABBREVIATION = 3
# Said of someone the household knows: the Charlotte who works at Acme is not the city.
PERSONAL = r"^(is |has )?(lives (in|at|with)|works (at|for|as|in)|likes|loves|married to|allergic to|birthday)$"


class Namesake(NamedTuple):
    """A curated entity that has the name in one of the user's cells."""

    thing: str
    spelling: str  # the user's
    key: str
    form: str  # the curated source's
    rank: int
    entity: str
    name: str
    category: str
    prominence: float

    @property
    def is_lower_case(self) -> bool:
        return self.spelling.islower() and self.form.islower()

    @property
    def is_clearly_meant(self) -> bool:
        if self.category in WORDS:
            return False
        if not self.prominence:  # a common noun: "dog" and "DNA" are the words, but "Apple" and "Tom" need not be
            is_term = self.spelling == self.form and (" " in self.key or (self.form.isupper() and len(self.key) > 1))
            # Answers use the entity's own name, and a user's "van" must not come back as "avant-garde".
            return is_term or (self.is_lower_case and self.form == self.name)
        if self.category in COUNTRIES or " " in self.key:
            return True
        if len(self.key) <= LONGEST_ABBREVIATION and not (self.spelling == self.form and self.form.isupper()):
            return False
        if self.category == "currency":  # there is one euro, and there are many dollars
            return self.key == name_key(self.name.partition(" (")[0])
        # A surname alone, or a small town's name, is more likely someone or something of the household's.
        return self.category == "language" or (self.category in PLACES and self.prominence >= NOTABLE)

    @property
    def precedence(self) -> tuple[float, int, str]:
        return self.prominence + EVERYDAY_WORD * (self.is_lower_case and not self.rank), -self.rank, self.entity


def match_bare_names(things: pa.Table, facts: pa.Table, curated: Rows) -> dict[str, str]:
    """The ID of the curated entity that each thing's name means, where that is clear. `facts` are the user's."""
    people = set(facts["subject"].filter(pc.match_substring_regex(facts["relation"], PERSONAL)).unique().to_pylist())
    meant = (
        namesake
        for namesake in _namesakes(things, curated)
        if namesake.is_clearly_meant and not (namesake.prominence and namesake.thing in people)
    )
    return {best.thing: best.entity for best in sorted(meant, key=lambda namesake: namesake.precedence)}


def _namesakes(things: pa.Table, curated: Rows) -> list[Namesake]:
    if not curated.names.num_rows:
        return []
    things = things.filter(things["number"].is_null())
    keys = pa.array(map(name_key, things["name"].to_pylist()), pa.string())
    cells = pa.table({"thing": things["id"], "spelling": things["name"], "key": keys})
    names = curated.names.filter(pc.field("role") == Role.NAME.value)
    entities = curated.entities.select(["id", "name", "category", "prominence"])
    found = cells.join(names, "key", join_type="inner").join(entities, "entity", "id", join_type="inner")
    return [Namesake(**row) for row in found.select(Namesake._fields).to_pylist()]
