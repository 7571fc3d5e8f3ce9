"""Read a claim, with its negation and its parts, and hand each part to what can check it."""

from collections.abc import Iterator
from dataclasses import replace

from max3.actors.knowledge.answering.inquiry import Finding
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.senses import PRONOUNS
from max3.actors.knowledge.checking import figures, kinds, links, loosely, meanings, triples, wholes
from max3.actors.knowledge.checking.verdicts import negated, opened, together
from max3.events.conversation import Focus
from max3.events.vocabulary import Relation
from max3.language.claims import BE, PAST, TEMPLATES, affirmative, as_question, as_statements, spelt_out
from max3.language.phrasing import ADMISSIONS
from max3.language.words import CLASS, Words, without_article

JOINERS = ("and", "but", "while", "whereas")
VERBS = frozenset({"borders", "border", "uses", "use", "speaks", "speak", "lies", "shares", "covers"})
MOST_PARTS = 6
LONGEST_GUESSED = 16  # words. Beyond that, trying every misspelling or loose reading takes seconds
VAGUE = frozenset(ADMISSIONS[name] for name in ("direction", "seas", "end", "start", "year"))


def check(lookup: Lookup, words: Words) -> Finding | None:
    """Of a statement or a yes/no question. None if the graph has nothing to say of it."""
    if lookup.inquiry.lenient and len(words) > LONGEST_GUESSED:
        return None
    statements, unsettled = list(as_statements(spelt_out(words))), None
    for read in (_simple, _compound, _loose):
        for statement in statements[-1:] if read is _loose else statements:
            found = read(lookup, statement)
            if found and (found.verdict != "uncertain" or not unsettled):
                unsettled = opened(found, affirmative(statement) is not None)
                if found.verdict != "uncertain":
                    return unsettled
        if unsettled and read is _compound:
            break
    return unsettled


def _simple(lookup: Lookup, words: Words) -> Finding | None:
    found = _affirmed(lookup, words)  # a name, or a file's relation, may have "not" in it
    if not found and (denied := affirmative(words)):
        found = _affirmed(lookup, denied, is_negated=True)
        return found and negated(found)
    return found


def _loose(lookup: Lookup, words: Words) -> Finding | None:
    denied = affirmative(words)
    verb, *rest = as_question(denied or words)
    found = loosely.holds(lookup, tuple(rest)) if verb not in PAST and len(words) <= LONGEST_GUESSED else None
    return found and (negated(found) if denied else found)


def _clause(lookup: Lookup, words: Words) -> Finding | None:
    return _simple(lookup, words) or _loose(lookup, words)


def _affirmed(lookup: Lookup, words: Words, is_negated: bool = False) -> Finding | None:
    unsettled = None
    for found in _findings(lookup, words, is_negated):
        if found and VAGUE.isdisjoint(found.admissions):
            if found.verdict != "uncertain":
                return found
            unsettled = unsettled or found
    return unsettled


def _findings(lookup: Lookup, words: Words, is_negated: bool) -> Iterator[Finding | None]:
    own = None if lookup.inquiry.lenient else triples.holds(lookup, words)
    yield own if own and own.verdict == "supports" else None
    for match in TEMPLATES.read("claims", words):
        slots = {name: tuple(text.split()) for name, text in match.slots.items()}
        yield _checked(lookup, match.name, slots) or _each(lookup, match.name, slots, is_negated)
    yield own


def _checked(lookup: Lookup, shape: str, slots: dict[str, Words]) -> Finding | None:
    x, y, inquiry = slots.get("x", ()), slots.get("y", ()), lookup.inquiry
    match shape:
        case "sole":
            return links.is_sole(lookup, y, slots["rest"])
        case "only_borders" | "only_language" | "only_currency":
            return links.has_only(lookup, shape.removeprefix("only_"), x, y)
        case "two_titles":
            titles = [_clause(lookup, (*y, "is", "the", *slots[title], "of", *x)) for title in ("first", "second")]
            return together(titles) if all(titles) else None
        case "a_capital":
            return links.is_a_capital(lookup, x)
        case "main_language" | "official_language" | "usual_language":
            return links.linked(lookup, Relation.LANGUAGE, x, y, shape.removesuffix("_language"))
        case "neighbour_count":
            return figures.has_neighbours(lookup, x, slots["figure"])
        case "population" | "area":
            return figures.measures(lookup, shape, x, slots["figure"], "miles" in slots)
        case "comparison":
            return figures.compares(lookup, slots)
        case "antonym":
            return meanings.are_opposites(inquiry, x, y)
        case "synonym" | "meaning":
            return meanings.are_synonyms(inquiry, x, y, is_loose=shape == "meaning")
        case "place_in" | "within":
            return wholes.is_within(lookup, x, y, "".join(slots.get("place", ())))
        case "substance":
            return wholes.goes_into(lookup, x, y)
        case "subkind" | "kind" | "mass_kind" | "past_kind":
            return kinds.is_kind(lookup, x, y, shape)
    return links.linked(lookup, shape, x, y)


def _each(lookup: Lookup, shape: str, slots: dict[str, Words], is_negated: bool) -> Finding | None:
    """Where a slot holds a list: "borders Spain, Italy and Germany". What is denied is denied of each."""
    for slot in ("y", "x") if not shape.startswith(("sole", "only", "mass_kind")) else ():
        if items := _items(lookup, slots.get(slot, ()), ("and", "or", "nor") if is_negated else ("and",)):
            parts = [_checked(lookup, shape, slots | {slot: item}) for item in items]
            if not all(parts):
                continue
            found = together([part and negated(part) for part in parts] if is_negated else parts)
            return found and (negated(found) if is_negated else found)
    return None


def _items(lookup: Lookup, words: Words, joiners: Words) -> list[Words]:
    """Its commas are gone, so each item is the longest name that comes next."""
    if not any(joiner in words[1:-1] for joiner in joiners):
        return []
    words, items = words[words[0] == "both" :], list[Words]()
    while words and len(items) < MOST_PARTS * 3:
        size = next((n for n in range(len(words), 0, -1) if _is_a_name(lookup, words[:n])), 0)
        if not size:
            return []
        items.append(words[:size])
        words = words[size + (words[size : size + 1] in [(joiner,) for joiner in joiners]) :]
    return items if items[1:] and not words else []


def _is_a_name(lookup: Lookup, words: Words) -> bool:
    return words[-1] not in CLASS.articles and bool(kinds.nouns(lookup.inquiry.world, without_article(words)))


def _compound(lookup: Lookup, words: Words, depth: int = 1) -> Finding | None:
    """Clauses joined by "and". The later may leave out its subject: "Lyon is in France and has a million people"."""
    best = None
    for cut in (n for n, word in enumerate(words[:-2]) if word in JOINERS and n > 2 and depth < MOST_PARTS):
        first = _clause(lookup, words[:cut])
        if not first:
            if _is_a_clause(words[:cut]) and words[cut + 1] not in CLASS.auxiliaries | CLASS.pronouns:
                best = best or together([None, _simple(lookup, words[cut + 1 :])])
            continue
        for focused, clause in _later_clauses(lookup, first, words[:cut], words[cut + 1 :]):
            later = _simple(focused, clause) or _compound(focused, clause, depth + 1) or _loose(focused, clause)
            if later:
                return together([first, later])
        best = best or together([first, None])
    return best


def _is_a_clause(words: Words) -> bool:
    return not CLASS.auxiliaries.isdisjoint(words[1:-1]) and {"if", "that", "not"}.isdisjoint(words)


def _later_clauses(lookup: Lookup, first: Finding, before: Words, after: Words) -> Iterator[tuple[Lookup, Words]]:
    about = Focus(subjects=(first.subject.id,) if first.subject else ())
    focused = Lookup(replace(lookup.inquiry, focus=about))
    verb = next((n for n, word in enumerate(before) if word in CLASS.auxiliaries or word in VERBS), 0)
    if verb and after[0] in ("it", "they"):
        yield focused, (*before[:verb], *after[1:])
    yield focused, after
    if verb and after[:1] not in PRONOUNS - {("its",)}:
        yield focused, (*before[:verb], *after)
        if before[verb] in BE or after[0] == "not":  # "is a city and in France", "borders Spain but not Italy"
            copula = (before[verb],) if before[verb] in BE else ("does",)
            rest = after if before[verb] in BE else ("not", before[verb], *after[1:])
            yield focused, (*before[:verb], *copula, *rest)
