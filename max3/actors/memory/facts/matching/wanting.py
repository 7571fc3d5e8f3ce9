"""Whether a fact holds the kind of thing that a question wants. A cat's name is no answer to its age."""

from itertools import pairwise

from max3.actors.memory.facts.matching.coverage import Coverage
from max3.actors.memory.facts.telling.ending import is_calling_off
from max3.language import lexicon
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, chain, is_being, is_name, is_someone
from max3.language.clauses.slots import CAREERS
from max3.language.clauses.tokens import content, keys
from max3.language.words import CLASS, is_number

PLACES = ("home", "place", "employer", "school", "origin", "loan", "provider")
NOBODY = ("place", "time", "age", "state", "colour", "job", "home")  # what such a fact says is never who
LONGEST_NAME = 2  # words that may be taken for a name on the strength of the verb alone


def gives_what_is_wanted(coverage: Coverage) -> bool:
    query, news = coverage.query, coverage.news
    if _is_the_reverse(coverage) or _is_only_intended(coverage) or _is_only_a_feeling(coverage):
        return False
    if query.words[-1:] == ("number",) and "number" not in coverage.words and not any(map(is_number, news)):
        return False
    return SAYS[query.wants](coverage) if query.wants in SAYS else bool(news) or query.wants == "whether"


def _is_the_reverse(coverage: Coverage) -> bool:
    """What I hate is no answer to what I like. It is one to whether I like it, or how I feel."""
    query, said = coverage.query, coverage.fact.said
    if query.wants in ("whether", "how", "when", "why") or query.verb in ("think", "feel"):
        return False
    return said.negated != query.negated and not (said.slot == "allergy" and query.negated)  # "what can't I eat"


def _is_only_intended(coverage: Coverage) -> bool:
    """Wanting to live in Rome is not living there."""
    query, said = coverage.query, coverage.fact.said
    if said.verb not in KIND.intending or not query.verb or query.wants == "when":
        return False
    is_asked = any(said.verb == lexicon.lemma(key, "verb") for key in keys(query.said))
    return not is_asked and (said.relation.endswith((" to", " about", " of")) or said.verb in ("hope", "wish"))


def _is_only_a_feeling(coverage: Coverage) -> bool:
    """A medicine that I am allergic to is not one that I am on."""
    is_bare = coverage.query.category and not (coverage.query.words or coverage.has_verb or coverage.has_relation)
    return bool(is_bare) and coverage.fact.said.slot in ("allergy", "fear", "liking")


def _where(coverage: Coverage) -> bool:
    """Where I bought my bike is not where it is."""
    query, said, words = coverage.query, coverage.fact.said, coverage.fact.keys
    if said.slot == "loan" or (said.verb == "have" and is_someone(coverage.subject) != is_someone(query.subject)):
        return bool(coverage.news) or chain(coverage.subject) != (ME,)
    is_asked = coverage.has_verb or coverage.has_relation or "from" in set(words) & set(keys(query.said))
    is_at = words[:1] in (("is",), ("are",)) and said.relation.rpartition(" ")[2] in KIND.places  # "is moored at"
    is_locating = is_at or said.slot in PLACES or said.verb in KIND.light_verbs | KIND.placing | {"go up", ""}
    things = (keys(coverage.fact.object)[n:] for n, word in enumerate(coverage.fact.object) if word.key in query.words)
    is_beside = not coverage.fact.is_done and any(rest[1:2] in (("in",), ("at",)) for rest in things)  # "a shop in Ely"
    is_named = said.slot == "value" and is_name(coverage.fact.object[0])
    has_place = said.slot in PLACES or is_named or not CLASS.places.isdisjoint(words)
    return (is_asked or is_locating or is_beside) and has_place and bool(coverage.news)


def _when(coverage: Coverage) -> bool:
    query, said, words = coverage.query, coverage.fact.said, coverage.fact.keys
    if is_calling_off(coverage.fact):
        return True
    has_hour = any(link in ("at", "by", "from") and key[:1].isdigit() for link, key in pairwise(words))
    if keys(query.said[1:2]) == ("time",):
        return has_hour or (said.when.grain == "minute" if said.when else not KIND.parts_of_day.isdisjoint(words))
    is_news_of_a_change = said.slot in CAREERS and said.verb in ("move", "start", "join") and coverage.has_verb
    return bool(said.when) or has_hour or is_news_of_a_change or not (CLASS.times | KIND.timing).isdisjoint(words)


def _interval(coverage: Coverage) -> bool:
    words = coverage.fact.keys
    is_for_ever = "have" in keys(coverage.query.said) and not coverage.fact.said.when and "since" not in words
    return not KIND.lengths.isdisjoint(words) or "since" in words or (not is_for_ever and _when(coverage))


def _age(coverage: Coverage) -> bool:
    said = coverage.fact.said
    return said.slot == "age" or "old" in coverage.fact.keys or (said.verb == "bear" and bool(said.when))


def _amount(coverage: Coverage) -> bool:
    """A count of a thing is not its price."""
    query, fact = coverage.query, coverage.fact
    if query.category and fact.said.slot == "name":
        return True
    counted = {key for key, noun in pairwise(keys(fact.object)) if noun in query.words}
    is_one = bool(query.category) and fact.said.verb == "have" and keys(fact.object[:1]) in (("a",), ("an",))
    return is_one or any(is_number(key) and key not in counted for key in content(fact.object) if key in coverage.news)


def _name(coverage: Coverage) -> bool:
    said, value = coverage.fact.said, coverage.fact.object
    is_given = said.verb == "be" and said.slot in ("value", "state") and bool(value)
    is_given = is_given and (is_name(value[0]) or "and" in keys(value))  # "the cats are Salt and Pepper"
    is_called = not {"called", "named"}.isdisjoint(coverage.fact.keys)
    return said.slot == "name" or is_given or is_called or not said.relation


def _who(coverage: Coverage) -> bool:
    fact, news, query = coverage.fact, coverage.news, coverage.query
    someone = [word.key for word in fact.object if word.key in news and (is_being(word.key) or is_name(word))]
    if not query.subject:
        return _who_did_it(coverage, names_someone=bool(someone))
    if fact.said.slot in NOBODY and not (
        fact.said.slot == "job" and (is_name(query.subject[0]) or query.subject[0].key == "the")
    ):
        return bool(someone) and not {"with", "by"}.isdisjoint(fact.keys)  # "who do I live with"
    is_named = fact.said.slot in ("name", "value", "provider", "employer") or fact.said.relation.endswith(" with")
    is_anothers = any(key in news for key in content(fact.subject))
    return (
        bool(someone) or is_anothers or (bool(news) and (is_named or (coverage.has_verb and len(news) <= LONGEST_NAME)))
    )


def _who_did_it(coverage: Coverage, names_someone: bool) -> bool:
    """Its subject did, or else whoever it names: "the wall was built by Sam"."""
    subject, verb, asked = coverage.fact.subject, coverage.fact.said.verb, coverage.query.verb
    if not subject or (chain(subject) == (ME,) and (not asked or lexicon.lemma(asked, "verb") == verb)):
        return True
    is_doer = (is_someone(subject) or is_name(subject[0])) and not set(content(subject)).isdisjoint(coverage.news)
    has_agent = verb in ("be", "call", "name") or not {"by", "with", "to"}.isdisjoint(coverage.fact.keys)
    return is_doer or (has_agent and names_someone)


def _why(coverage: Coverage) -> bool:
    return not KIND.reasons.isdisjoint(coverage.fact.keys)


def _often(coverage: Coverage) -> bool:
    return not (KIND.habitual | KIND.lengths | {"twice", "once", "times"}).isdisjoint(coverage.fact.keys)


SAYS = {
    "where": _where, "when": _when, "interval": _interval, "age": _age, "amount": _amount, "name": _name, "who": _who,
    "why": _why, "often": _often,
}  # fmt: skip
