"""The facts that one member may see, as a graph. It is made for each request, so it outlasts no erasure."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from max3.actors.exchange.exploring.facets import told_facet
from max3.actors.exchange.exploring.report import (
    Branch,
    Facet,
    Link,
    Moment,
    Neighbourhood,
    Node,
    Standing,
    Visit,
    Witness,
)
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.view import View
from max3.actors.memory.facts.wording import teller
from max3.events.vocabulary import name_key
from max3.language.clauses.voice import turned
from max3.language.words import FUNCTION_WORDS

MEMBER, TOLD = "member:", "told:"  # how IDs begin. Neither holds any words, since a browser keeps addresses
SELF, POSSESSIVE = frozenset({"", "i", "me", "myself", "we"}), frozenset({"my", "our", "us"})
OF_PEOPLE = frozenset({"name", "home", "employer", "job", "spouse", "partner"})  # slots that make their bearer a "who"
SPOKE_OF, SAID = "spoke of", "said"
IRREGULAR = {"am": "is", "have": "has", "haven't": "hasn't", "do": "does", "don't": "doesn't", "can": "can"}
MOST_FOUND = 6

Key = tuple[str, str]  # whose it is, if it is anyone's, and its name's key


class Tie(NamedTuple):
    subject: Key
    relation: str
    object: Key
    fact: Fact


class Told(NamedTuple):
    around: Neighbourhood
    names: dict[str, str]  # by ID: the key of each node that may be something in the world graph


def _triple(fact: Fact) -> tuple[str, str, str]:
    """What has no two ends, or is about "it", is shown as something that its teller said."""
    said, subject = fact.said, name_key(fact.said.subject)
    if not said.relation or not (said.object or said.time) or subject in FUNCTION_WORDS - SELF:
        return "", SAID, said.text
    if said.time and (not said.object or said.object in FUNCTION_WORDS):  # "worried about" "on Friday"
        return said.subject, f"{said.relation} {said.object}".strip(), said.time.removeprefix("on ")
    return said.subject, said.relation, said.object


def _of_another(relation: str, verb: str) -> str:
    """The drawing names the member, so "live in" becomes "lives in"."""
    first, space, rest = relation.partition(" ")
    ending = "" if first != verb else "es" if first.endswith(("s", "sh", "ch", "x", "o")) else "s"
    return IRREGULAR.get(first, re.sub("(?<=[^aeiou])ys$", "ies", first + ending)) + space + rest


class Web:
    def __init__(self, view: View) -> None:
        self._view = view
        self._ties: list[Tie] = []
        self._nodes: dict[Key, tuple[str, str, str]] = {(view.reader, ""): (MEMBER + view.reader, "", view.reader)}
        self._keys: dict[str, Key] = {MEMBER + view.reader: (view.reader, "")}
        self._proper: set[Key] = set()
        self._people: set[Key] = set()  # "my sister is called Florence" rules out the city
        for fact in sorted([*view.own, *view.borrowed], key=lambda fact: fact.seq):
            self._add(fact)

    def _add(self, fact: Fact) -> None:
        said, teller = fact.said, (fact.owner, "")
        words, relation, value = _triple(fact)
        subject, target = self._meet(fact, words, "s"), self._meet(fact, value, "o")
        self._ties.append(
            Tie(subject, _of_another(relation, said.verb) if subject == teller else relation, target, fact)
        )
        if said.slot in OF_PEOPLE:
            self._people.add(subject)
        if subject != teller:
            self._ties.append(Tie(self._meet(fact, "", "t"), SPOKE_OF, subject, fact))
        if said.slot in ("name", "spouse", "partner"):
            self._people.add(target)
        elif relation != SAID and value[:1].isupper():
            self._proper.add(target)

    def _meet(self, fact: Fact, words: str, end: str) -> Key:
        name = name_key(words) or words
        is_theirs = name.partition(" ")[0] in POSSESSIVE
        key = (fact.owner, "") if name in SELF else (fact.owner if is_theirs else "", name.removeprefix("the "))
        node_id = f"{TOLD}{fact.id}.{end}" if key[1] else MEMBER + fact.owner
        self._keys[node_id] = key
        self._nodes.setdefault(key, (node_id, words, fact.owner))
        return key

    def _node(self, key: Key) -> Node:
        node_id, words, owner = self._nodes[key]
        is_own, teller = owner == self._view.reader, self._view.names[owner].title()
        if key[0] and key[1]:
            words = turned(words) if is_own else f"{words} ({teller})"
        category = "memory" if key[1] else "member"
        return Node(
            id=node_id, name=words if key[1] else teller, category=category, scope="own" if is_own else "shared"
        )

    def _names(self, keys: Collection[Key]) -> dict[str, str]:
        return {self._nodes[key][0]: key[1] for key in keys if key in self._proper and key not in self._people}

    def find(self, text: str) -> tuple[list[Node], dict[str, str]]:
        """Those with a word that begins with each of its words, the shortest first."""
        wanted = [f" {word}" for word in name_key(text).split() if word not in POSSESSIVE | {"your", "the"}]
        names = {key: f" {key[1] or name_key(self._view.names[key[0]])}" for key in self._nodes}
        keys = [key for key, name in names.items() if wanted and all(word in name for word in wanted)]
        keys = sorted(keys, key=lambda key: len(names[key]))[:MOST_FOUND]
        return [self._node(key) for key in keys], self._names(keys)

    def around(self, visit: Visit, names: Collection[str]) -> Told | None:
        """Of `visit.id` or, given `names`, of whatever in the world is called by those."""
        centre = {key for name in names if (key := ("", name)) in self._proper and key not in self._people}
        if not (centre := centre or ({self._keys[visit.id]} if visit.id in self._keys else set())):
            return None
        groups: dict[tuple[Facet, str, bool], dict[Key, list[Fact]]] = defaultdict(lambda: defaultdict(list))
        moments: set[Moment] = set()
        for tie in reversed(self._ties):
            if tie.subject in centre or tie.object in centre:
                moments.update(self._moments(tie.fact))
                is_inward, is_known = tie.subject not in centre, not visit.as_of or tie.fact.kept_at <= visit.as_of
                if is_known and visit.relation in (None, tie.relation):
                    other = tie.subject if is_inward else tie.object
                    groups[self._facet(tie, other), tie.relation, is_inward][other].append(tie.fact)
        branches, met = [], set(centre)
        for (facet, relation, is_inward), others in groups.items():
            met.update(shown := list(others)[: visit.most])
            links = tuple(self._link(key, others[key], relation, visit.as_of) for key in shown)
            branches.append(Branch(facet=facet, relation=relation, is_inward=is_inward, total=len(others), links=links))
        node, ordered = self._node(min(centre)), tuple(sorted(moments, key=lambda moment: moment.time))
        return Told(Neighbourhood(node=node, branches=tuple(branches), moments=ordered), self._names(met))

    def _facet(self, tie: Tie, other: Key) -> Facet:
        said = tie.fact.said
        if not other[1] or other in self._people:
            return "who"
        if tie.relation == SPOKE_OF or other == tie.subject:
            return "what"
        statement = self._view.statement(tie.fact)
        if statement and f"because {said.text}".lower() in statement.text.lower():
            return "why"
        return told_facet(said.slot, f"{said.relation} {said.object}", said.when is not None)

    def _moments(self, fact: Fact) -> Iterator[Moment]:
        cause = f"Told by {teller(fact, self._view)}"
        yield Moment(time=fact.kept_at, cause=cause)
        if ended := self._view.learned_to_end(fact):
            yield Moment(time=ended, cause=cause)

    def _standing(self, fact: Fact, as_of: datetime | None) -> Standing:
        view = self._view
        if as_of and (ended := view.learned_to_end(fact)) and as_of < ended:
            return "past" if fact.said.is_past else "holds"
        return "corrected" if view.is_mistaken(fact) else "holds" if view.holds(fact) else "past"

    def _link(self, other: Key, facts: list[Fact], relation: str, as_of: datetime | None) -> Link:
        """`facts` are its tellings, the latest first."""
        view, latest = self._view, facts[0]
        witnesses = [
            Witness(
                source=teller(fact, view), confidence=view.confidence(fact), retrieved_at=fact.kept_at, event_id=fact.id
            )
            for fact in facts[:MOST_FOUND]
        ]
        return Link(
            other=self._node(other),
            confidence=max(witness.confidence for witness in witnesses),
            standing="holds" if relation == SPOKE_OF else self._standing(latest, as_of),
            scope="own" if latest.owner == view.reader else "shared",
            note=f"“{latest.said.text}”",
            witnesses=tuple(witnesses),
        )
