"""Whether a fact answers a question. Sharing words is not enough: my mum's favourite flower is not mine."""

from typing import NamedTuple

from max3.actors.memory.facts.ledger import Fact
from max3.actors.memory.facts.view import View
from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.nouns import ME, Link, chain, is_being, is_name, is_someone
from max3.language.clauses.questions import Query, content
from max3.language.clauses.slots import IMPLIES, is_colour
from max3.language.clauses.tokens import Phrase, keys, tokens
from max3.language.meaning import IMPLIED, KINDRED, NEAR, Nearness, is_kind, likeness, roots
from max3.language.words import CLASS, UNSPACED, is_number

TIE = 0.2  # scores this close are equally good answers
LOOSE, UNASKED = 0.5, 0.3  # what it costs to have the noun only as a modifier, and to add a verb that wasn't asked about
RELATED_COSINE, UNKNOWN_COSINE = 0.35, 0.2  # between a category and an ordinary word, and a name
FOREIGN_SHARE = 0.4  # without a grammar, a question's own words can't be told from those that the answer must have
PLACE_SLOTS = ("home", "place", "employer", "school", "origin", "loan")


class Match(NamedTuple):
    fact: Fact
    score: float
    is_loose: bool = False


def matches(query: Query, view: View, nearness: Nearness) -> list[Match]:
    """Whether or not they still hold, the best first."""
    asked = (*query.words, *query.category, *filter(None, [query.verb]))
    if not asked and not query.period:
        return []
    found = []
    for fact in view.candidates((*asked, *query.period_words), query.subject):
        if not view.is_mistaken(fact):
            readings = view.readings(fact.subject, fact.owner, fact.seq)
            fits = filter(None, (Fitting(query, fact, reading, view, nearness).match() for reading in readings))
            found += sorted(fits, key=lambda match: match.score)[-1:]
    return sorted(found, key=lambda match: (match.score, match.fact.seq), reverse=True)


def best(found: list[Match]) -> list[Fact]:
    return [match.fact for match in found if match.score >= found[0].score - TIE]


class Fitting:
    """One question against one reading of one fact's subject."""

    def __init__(self, query: Query, fact: Fact, subject: Phrase, view: View, nearness: Nearness) -> None:
        self.query, self.fact, self.subject, self.view, self.nearness = query, fact, subject, view, nearness
        self.in_subject = content(subject)
        named = (known for word in fact.object if is_name(word) for known in view.descriptions((word,), fact.owner))
        aliases = [key for known in named for key in content(known.subject)] if fact.said.slot != "name" else []
        self.teller = tuple(view.names[fact.owner].split()) if fact.owner != view.reader else ()
        self.words = (*self.in_subject, *fact.predicate, *aliases, *self.teller)
        self.used: set[str] = set()

    def match(self) -> Match | None:
        query, fact = self.query, self.fact
        if any(not key.isascii() for key in query.words) and not fact.said.relation:
            return self._by_overlap()
        scores = [self._cover(word) for word in query.words]
        if scores.count(0) > 1:
            return None
        verb = self._cover(query.verb, is_verb=True) if query.verb else 0.0
        kinds = [self._cover(word) for word in query.category]
        if 0 in scores:
            if not (any(scores) or verb or ME in query.chain) or not self._is_near(query.words[scores.index(0)]):
                return None
            scores[scores.index(0)] = NEAR
        has_thing = any(kinds) or any(not self._is_someone(word) for word in query.words)
        if query.verb and not verb:
            verb = NEAR * self._is_near(query.verb)
            if not verb and not (has_thing and self._needs_no_verb()):
                return None
        category = self._category(kinds, bool(verb), has_thing)
        subject = self._subject() if fact.said.relation else -LOOSE
        if category is None or subject is None or not self._gives_what_is_wanted(bool(verb)) or self._is_only_intended():
            return None
        is_unasked = not query.verb and fact.said.verb not in ("be", "call", "name") and not self._uses_relation()
        return Match(fact, sum(scores) + verb + category + subject - UNASKED * is_unasked, subject <= -LOOSE)

    def _by_overlap(self) -> Match | None:
        share = sum(key in self.words for key in self.query.words) / len(self.query.words)
        is_unspaced = any(map(UNSPACED.match, self.query.words))
        return Match(self.fact, share) if share >= (FOREIGN_SHARE if is_unspaced else 0.6) else None

    def _cover(self, word: str, is_verb: bool = False) -> float:
        score, key = max(((likeness(word, key), key) for key in self.words), default=(0.0, ""))
        if is_verb and (lexicon.lemma(word, "verb") or word) == self.fact.said.verb:
            return 1.0
        if score < IMPLIED and roots(word) & IMPLIES.get(self.fact.said.slot, set()):
            self.used.update(self.in_subject[-1:] if self.fact.said.about and self.fact.said.verb == "be" else ())
            return IMPLIED
        self.used.update(key for key in self.words if score and likeness(word, key) == score)
        return score

    def _is_near(self, word: str) -> bool:
        near = [key for key in self.words if key not in self.used and self.nearness.stands_for(word, key)]
        self.used.update(near)
        return bool(near)

    def _is_someone(self, word: str) -> bool:
        return is_being(word) or word in self.teller or (word in content(self.query.subject) and len(self.query.subject) < 3 and is_someone(self.query.subject))

    def _needs_no_verb(self) -> bool:
        """ "Where did I leave the key" is answered by where the key is."""
        base, said = lexicon.lemma(self.query.verb, "verb"), self.fact.said
        is_bare = self.query.wants in ("what", "who", "whether") and not self.query.category and set(self.query.words) <= set(content(self.query.subject))
        is_due = self.query.wants == "when" and said.slot == "time" and not self.query.is_past
        return (base in KIND.light_verbs and not is_bare) or is_due

    def _uses_relation(self) -> bool:
        asked = {root for word in (*self.query.words, *self.query.category) for root in roots(word)}
        return bool(self.fact.said.about or asked & IMPLIES.get(self.fact.said.slot, set()) or self.used.intersection(content(tokens(self.fact.said.relation))))

    @property
    def _news(self) -> list[str]:
        """What it says that the question didn't."""
        said = content(self.fact.object + tokens(self.fact.said.time)) + content(self.fact.subject) * (not self.query.subject or self.fact.said.slot == "name" and self.subject != self.fact.subject)
        return [key for key in said if key not in self.used]

    def _category(self, scores: list[float], has_verb: bool, has_thing: bool) -> float | None:
        """ "Which instrument" is answered by a cello. A name that no dictionary has gets the benefit of the doubt."""
        missing = [word for word, score in zip(self.query.category, scores, strict=True) if not score]
        if not missing:
            return sum(scores)
        news, category = self._news, missing[-1]
        if category in ("colour", "color"):
            return KINDRED if any(map(is_colour, news)) else None
        if any(is_kind(key, lexicon.lemma(category, "noun") or category) for key in news if key.isalpha()):
            return sum(scores) + KINDRED
        is_light = lexicon.lemma(self.query.verb, "verb") in KIND.light_verbs
        if not has_verb or (is_light and not has_thing) or is_being(category) and not any(not lexicon.is_common(key) for key in news):
            return None
        if has_thing:
            return sum(scores)
        cosines = [(self.nearness.cosine(category, key), key) for key in news]
        fitting = [cosine for cosine, key in cosines if cosine >= (RELATED_COSINE if lexicon.is_common(key) else UNKNOWN_COSINE)]
        return max(fitting, default=None)

    def _subject(self) -> float | None:
        """None if the fact is about someone or something else. Otherwise 0, less what it costs to fit loosely."""
        query, links = self.query, chain(self.subject)
        is_mine = not KIND.speaker.isdisjoint(keys(query.said))
        if self.teller and not self.used.issuperset(self.teller) and keys(self.subject)[0] in ("i", "my"):
            if is_mine and {"we", "our"}.isdisjoint(keys(query.said)) or (links == (ME,) and query.subject and not self._is_in_object()):
                return None
        is_role = links == (ME,) and is_mine and len(query.chain) == 2 and roots(query.chain[1][-1]) & IMPLIES.get(self.fact.said.slot, set())
        if is_role:  # "my employer" is whoever I work for
            return 0.0
        if any(self._is_someone(word) and not any(likeness(word, key) for key in self.in_subject + self.teller) for word in content(query.subject) if word in query.words):
            is_evident = self.fact.said.about or query.wants in ("when", "interval") or self.fact.said.verb in KIND.mutual | {"have"} or len(query.chain) > 2 - (ME not in query.chain)
            is_implied = not self._is_in_object()
            return -UNASKED if is_evident and not is_implied else None
        cost = 0.0
        for n, link in enumerate(links):
            if link == ME:
                if links == (ME,) and query.subject and not is_mine and not self.teller and not self._is_in_object() and not self._uses_relation():
                    return None
            elif self._is_asked(link):
                cost += 0.25 * any(key not in self.used for key in link if not self._is_named(link))
            elif not query.subject:
                cost += 0.05
            elif self._is_in_object() and not (ME in query.chain and KIND.speaker.isdisjoint(keys(self.fact.object))):
                return -UNASKED
            elif n == len(links) - 1 and self.used.intersection(link) and query.wants in ("what", "when", "interval", "who", "amount") and not is_being(link[-1]):
                cost += LOOSE
            else:
                return None
        return None if self._is_modifier() else -cost

    def _is_named(self, link: Link) -> bool:
        return link[0] in KIND.titles or not any(map(lexicon.is_common, link)) or (self.subject[0].key not in CLOSED and all(word.text[:1].isupper() for word in self.subject[:len(link)]) and len(link) > 1)

    def _is_asked(self, link: Link) -> bool:
        return link[-1] in self.used or (self._is_named(link) and not self.used.isdisjoint(link))

    def _is_in_object(self) -> bool:
        """Whether the thing asked about is what the fact acts on: "where's my drill", "Sam has my drill"."""
        noun = self.query.chain[-1][-1] if self.query.chain else ""
        return bool(noun) and any(likeness(noun, key) for key in content(self.fact.object)) and not self._is_modifier()

    def _is_modifier(self) -> bool:
        """A bike lock is no bike."""
        noun, said = self.query.chain[-1][-1] if self.query.chain else "", keys(self.fact.object)
        if not noun or any(likeness(noun, key) for key in self.in_subject) or self.query.wants in ("when", "interval", "what"):
            return False
        following = [said[n + 1 : n + 2] for n, key in enumerate(said) if likeness(noun, key) == 1]
        return bool(following) and all(after and after[0] not in self.used and (after[0] == "'s" or (after[0] not in CLOSED and lexicon.share(after[0], "noun") > 0.7)) for after in following)

    def _is_only_intended(self) -> bool:
        """Wanting to live in Rome is not living there."""
        said = self.fact.said
        is_unasked = said.verb in KIND.intending and not any(said.verb == lexicon.lemma(key, "verb") for key in keys(self.query.said))
        return is_unasked and (said.relation.endswith((" to", " about", " of"))) and bool(self.query.verb) and self.query.wants != "when"

    def _gives_what_is_wanted(self, has_verb: bool) -> bool:
        said, news, wants = self.fact.said, self._news, self.query.wants
        words = keys(tokens(f"{said.relation} {said.object} {said.time}"))
        has_time = bool(said.when) or any(key in CLASS.times or key in KIND.habitual or key[0].isdigit() for key in (*news, *words))
        if said.negated != self.query.negated and wants not in ("whether", "how") and not (said.slot == "allergy" and not has_verb) and not (wants == "when" and has_time) and "feel" not in words:
            if not (said.slot == "liking" and self.query.verb in ("think", "feel")):
                return False
        match wants:
            case "where":
                is_placing = has_verb or said.slot in PLACE_SLOTS or said.verb in KIND.light_verbs | KIND.placing | {"go up", ""} or self._uses_relation()
                is_place = said.slot in PLACE_SLOTS or not CLASS.places.isdisjoint(words) or said.verb == "have" and not is_someone(self.query.subject)
                is_place = is_place or (said.slot == "value" and is_name(self.fact.object[0]))
                return is_placing and is_place and bool(news or said.verb == "have")
            case "when":
                return has_time or (has_verb and self.query.is_past)
            case "interval":
                return has_time
            case "age":
                return said.slot == "age" or "old" in words or (said.verb == "bear" and bool(said.when))
            case "amount":
                return any(map(is_number, news)) or (bool(self.query.category) and (said.slot == "name" or said.verb == "have"))
            case "name":
                return said.slot == "name" or not {"called", "named"}.isdisjoint(words) or (said.verb == "be" and bool(news) and is_name(self.fact.object[0]) and said.slot == "value") or not said.relation
            case "who":
                is_someone_new = any(is_being(key) or not lexicon.is_common(key) for key in news) or any(is_name(word) and word.key in news for word in self.fact.object + self.fact.subject)
                return (said.slot != "job" or not has_verb) and (is_someone_new or (bool(news) and (has_verb or said.slot in ("name", "value"))) or (not self.query.subject and bool(self.subject)))
            case "whether":
                return True
        return bool(news)
