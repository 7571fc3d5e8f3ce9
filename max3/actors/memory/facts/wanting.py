"""Whether a fact holds the kind of thing that a question wants. A cat's name is no answer to its age."""

from max3.actors.memory.facts.coverage import Coverage
from max3.language import lexicon
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, chain, is_being, is_name, is_someone
from max3.language.clauses.questions import content
from max3.language.clauses.tokens import keys, tokens
from max3.language.words import CLASS, is_number

PLACES = ("home", "place", "employer", "school", "origin", "loan", "provider")
NOBODY = ("place", "time", "age", "state", "colour", "job", "home")  # what such a fact says is never who


def gives_what_is_wanted(coverage: Coverage) -> bool:
    query, said, news = coverage.query, coverage.fact.said, coverage.news
    words = keys(tokens(f"{said.relation} {said.object} {said.time}"))
    has_time = bool(said.when) or any(key in CLASS.times | KIND.habitual or key[0].isdigit() for key in words if key)
    if _is_the_reverse(coverage) or _is_only_intended(coverage):
        return False
    if query.words[-1:] == ("number",) and "number" not in coverage.words and not any(map(is_number, news)):
        return False
    match query.wants:
        case "where":
            return _says_where(coverage, words)
        case "when":
            return has_time or (coverage.has_verb and query.is_past)  # then it is dated by its telling
        case "interval":
            return has_time
        case "age":
            return said.slot == "age" or "old" in words or (said.verb == "bear" and bool(said.when))
        case "amount":
            return any(map(is_number, news)) or (bool(query.category) and (said.slot == "name" or said.verb == "have"))
        case "name":
            is_valued = said.slot == "value" and bool(news) and is_name(coverage.fact.object[0])
            return said.slot == "name" or is_valued or not said.relation or not {"called", "named"}.isdisjoint(words)
        case "who":
            return _says_who(coverage)
    return bool(news) or query.wants == "whether"


def _is_the_reverse(coverage: Coverage) -> bool:
    """What I hate is no answer to what I like. It is one to whether I like it, or how I feel."""
    query, said = coverage.query, coverage.fact.said
    if query.wants in ("whether", "how", "when") or query.verb in ("think", "feel"):
        return False
    return said.negated != query.negated and not (said.slot == "allergy" and query.negated)  # "what can't I eat"


def _is_only_intended(coverage: Coverage) -> bool:
    """Wanting to live in Rome is not living there."""
    query, said = coverage.query, coverage.fact.said
    if said.verb not in KIND.intending or not query.verb or query.wants == "when":
        return False
    is_asked = any(said.verb == lexicon.lemma(key, "verb") for key in keys(query.said))
    return not is_asked and (said.relation.endswith((" to", " about", " of")) or said.verb in ("hope", "wish"))


def _says_where(coverage: Coverage, words: tuple[str, ...]) -> bool:
    """Where I bought my bike is not where it is."""
    query, said = coverage.query, coverage.fact.said
    if said.slot == "loan" or (said.verb == "have" and not is_someone(query.subject)):
        return True
    is_asked = coverage.has_verb or coverage.has_relation or "from" in set(words) & set(keys(query.said))
    is_locating = said.slot in PLACES or said.verb in KIND.light_verbs | KIND.placing | {"go up", ""}
    is_locating |= words[:1] in (("is",), ("are",)) and said.relation.rpartition(" ")[2] in KIND.places  # "is moored at"
    is_named = said.slot == "value" and is_name(coverage.fact.object[0])
    has_place = said.slot in PLACES or is_named or not CLASS.places.isdisjoint(words)
    return (is_asked or is_locating) and has_place and bool(coverage.news)


def _says_who(coverage: Coverage) -> bool:
    fact, news = coverage.fact, coverage.news
    if not coverage.query.subject:
        is_doer = chain(fact.subject) == (ME,) or any(key in news for key in content(fact.subject))
        return is_doer or any(is_being(word.key) or is_name(word) for word in fact.object if word.key in news)
    if fact.said.slot in NOBODY and not (fact.said.slot == "job" and is_name(coverage.query.subject[0])):
        return coverage.has_verb and "with" in keys(fact.object)  # "who do I live with"
    is_someone_new = any(is_being(word.key) or is_name(word) for word in fact.subject + fact.object if word.key in news)
    return is_someone_new or (bool(news) and (coverage.has_verb or fact.said.slot in ("name", "value", "provider", "employer")))
