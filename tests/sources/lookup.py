"""Look things up in a reader's rows by name."""

import pyarrow.compute as pc


class Lookup:
    def __init__(self, reading):
        self.reading = reading
        self.entities, self.names, self.facts = reading.rows

    def named(self, key):
        """The likeliest reading first."""
        names = self.names.filter(pc.field("key") == key).join(self.entities, "entity", "id", join_type="inner")
        return names.sort_by([("rank", "ascending"), ("prominence", "descending")]).to_pylist()

    def values(self, key, relation):
        """In the source's order, over every reading of the name."""
        subjects = [row["entity"] for row in self.named(key)]
        facts = self.facts.filter(pc.field("subject").isin(subjects) & (pc.field("relation") == relation))
        return facts.join(self.entities, "object", "id", join_type="inner").sort_by("rank")["name"].to_pylist()

    def dangling(self):
        used = (self.names["entity"], self.facts["subject"], self.facts["object"])
        return {ref for column in used for ref in column.unique().to_pylist()} - set(self.entities["id"].to_pylist())
