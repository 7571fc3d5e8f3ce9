"""Find each word of a question in a fact, as it stands or by its meaning."""

from functools import cached_property

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.view import View
from max3.language import lexicon
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, is_being, is_name, is_someone
from max3.language.clauses.questions import Query
from max3.language.clauses.slots import IMPLIES, is_colour
from max3.language.clauses.tokens import Phrase, content, keys, tokens
from max3.language.meaning import IMPLIED, KINDRED, NEAR, SAME, Nearness, is_kind, likeness, roots

# How near a category must be to a word that the dictionary doesn't put in it, and to a name that it lacks.
WORD_COSINE, NAME_COSINE = 0.4, 0.2


class Coverage:
    """One question against one fact, with its subject read in one of the ways that it can be."""

    def __init__(self, query: Query, fact: Fact, subject: Phrase, view: View, nearness: Nearness) -> None:
        self.query, self.fact, self.subject, self._nearness = query, fact, subject, nearness
        self.teller = view.teller(fact)
        self.in_subject = content(subject)
        named = content(fact.subject) if fact.said.slot == "name" and query.wants == "whether" else ()
        words = (*self.in_subject, *named, *fact.predicate, *_roles(fact, view), *self.teller)
        self.words = tuple(key for key in words if key != _idle_title(query, fact))
        self.used: set[str] = set()  # the fact's words that stood for one of the question's
        self._echoed: set[str] = set()  # and of those, the ones that add nothing to it
        self.has_verb = False

    def score(self) -> float | None:
        """None unless every word is accounted for. The embedding model may vouch for one."""
        query = self.query
        scores = [self._find(word) for word in query.words]
        if scores.count(0) > 1:
            return None
        verb = self._find_verb()
        kinds = [self._find(word) for word in query.category]
        if 0 in scores:
            if not (any(scores) or verb or ME in query.chain) or not self._find_near(query.words[scores.index(0)]):
                return None
            scores.append(NEAR)
        has_thing = any(kinds) or not all(map(self.is_someone, query.words))
        if query.verb and not verb:
            verb = NEAR * ((has_thing or any(scores) or ME in query.chain) and self._find_near(query.verb))
            is_a_visit = bool(scores) and query.chain == (ME,) and self.fact.said.slot == "time"  # "at the dentist"
            if not verb and not ((has_thing or is_a_visit) and self._needs_no_verb()):
                return None
        self.has_verb = bool(verb)
        category = self._category(kinds, has_thing)
        return None if category is None else sum(scores) + verb + category

    @cached_property
    def missing(self) -> list[str]:
        """The question's words that the fact lacks, for a caller with a way of its own to do without them."""
        query = self.query
        self.has_verb = bool(self._find_verb())
        is_needed = query.verb and not self.has_verb and lexicon.lemma(query.verb, "verb") not in KIND.light_verbs
        lacked = [word for word in (*query.words, *query.category) if not self._find(word)]
        return [*lacked, query.verb] if is_needed else lacked

    def _find(self, word: str) -> float:
        scores = {key: likeness(word, key) for key in self.words}
        score = max(scores.values(), default=0.0)
        if score < IMPLIED and self.implies(word):
            is_noun_of_slot = self.fact.said.about and self.fact.said.verb == "be"  # "my address" for "live"
            self.used.update(self.in_subject[-1:] if is_noun_of_slot else ())
            return IMPLIED
        found = [key for key in scores if score and scores[key] == score]
        self.used.update(found)
        self._echoed.update(found if score == SAME or word not in self.query.category else ())
        return score

    def _find_verb(self) -> float:
        verb = self.query.verb
        score = self._find(verb) if verb else 0.0
        return SAME if verb and (lexicon.lemma(verb, "verb") or verb) == self.fact.said.verb else score

    def _find_near(self, word: str) -> bool:
        near = [key for key in self.words if key not in self.used and self._nearness.stands_for(word, key)]
        self.used.update(near)
        return bool(near)

    def implies(self, word: str) -> bool:
        return not roots(word).isdisjoint(IMPLIES.get(self.fact.said.slot, ()))

    def is_someone(self, word: str) -> bool:
        """Whether a word of the question only says who it is about."""
        subject = self.query.subject
        is_named = len(subject) < 3 and word in content(subject) and is_someone(subject)
        return is_named or is_being(word) or word in self.teller

    def _needs_no_verb(self) -> bool:
        """ "Where did I leave the key" is answered by where the key is, but "what does the car need" is not."""
        query = self.query
        asks_for_its_object = query.wants in ("what", "who", "whether") and not query.category
        is_alike = self.fact.said.verb in KIND.light_verbs | {"borrow", "lend"}
        if asks_for_its_object and (not is_alike or set(query.words) <= set(content(query.subject))):
            return False
        is_due = query.wants == "when" and (self.fact.said.slot == "time" or query.verb == "expecting")
        is_due = is_due and not query.is_past
        is_manner = query.wants == "how" and query.verb == "like"
        return is_due or is_manner or lexicon.lemma(query.verb, "verb") in KIND.light_verbs

    @cached_property
    def has_relation(self) -> bool:
        """Whether a noun of the question asks for what the fact's verb says: "employer" for "works at"."""
        is_implied = any(map(self.implies, (*self.query.words, *self.query.category)))
        return is_implied or bool(self.fact.said.about or self.used & set(content(tokens(self.fact.said.relation))))

    @cached_property
    def news(self) -> list[str]:
        """What the fact says that the question didn't."""
        fact, query = self.fact, self.query
        said = content(fact.object + tokens(fact.said.time))
        if (
            not query.subject
            or (query.wants == "who" and fact.said.slot == "job")
            or (fact.said.slot == "name" and self.subject != fact.subject)
        ):
            said += content(fact.subject)
        if query.wants == "how" or query.verb == "think":
            said += content(tokens(fact.said.relation))
        return [key for key in said if key not in self._echoed]

    def _category(self, scores: list[float], has_thing: bool) -> float | None:
        """ "Which instrument" is answered by a cello. A name that no dictionary has gets the benefit of the doubt."""
        missing = [word for word, score in zip(self.query.category, scores, strict=True) if not score]
        if not missing:
            return sum(scores)
        category = lexicon.lemma(missing[-1], "noun") or missing[-1]
        if category in ("colour", "color"):
            return KINDRED if any(map(is_colour, self.news)) else None
        if any(is_kind(key, category) for key in self.news if key.isalpha() and not is_colour(key)):
            return sum(scores) + KINDRED
        is_light = lexicon.lemma(self.query.verb, "verb") in KIND.light_verbs - {"own", "wear", "use", "need", "want"}
        lacks_a_name = is_being(category) and all(map(lexicon.is_common, self.news))
        if not self.has_verb or (is_light and not has_thing) or lacks_a_name:
            return None
        if has_thing:  # but a shirt size is no shoe size
            return sum(scores) if not any(scores) and self.query.wants != "amount" else None
        cosines = {key: self._nearness.cosine(category, key) for key in self.news}
        near = (c for key, c in cosines.items() if c >= (WORD_COSINE if lexicon.is_common(key) else NAME_COSINE))
        return max(near, default=None)


def _idle_title(query: Query, fact: Fact) -> str | None:
    """That my dentist is Dr Varga doesn't make her my doctor."""
    title, *name = keys(fact.object) or ("",)
    is_title = fact.said.slot == "name" and title in KIND.titles and title not in keys(fact.subject)
    return title if is_title and name and name[-1] not in query.words else None


def _roles(fact: Fact, view: View) -> list[str]:
    """What those whom it names are to the teller: "I lent it to Tom" is also about my brother."""
    names = (word for word in fact.object if fact.said.slot != "name" and is_name(word))
    return [key for name in names for known in view.descriptions((name,), fact.owner) for key in content(known.subject)]
