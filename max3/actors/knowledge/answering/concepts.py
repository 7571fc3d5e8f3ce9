"""Questions on everyday things that ConceptNet answers: what they are for, where they are, what they can do."""

from collections.abc import Iterator

from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step
from max3.events.conversation import unique_sources
from max3.events.qualifiers import Qualifiers
from max3.events.vocabulary import COMMONLY, CONCEPT, Role
from max3.language import lexicon
from max3.language.asks import DATA, SUBJECT, Ask, of_concepts, tokens
from max3.language.frames import spans
from max3.language.phrasing import listed, with_a
from max3.language.words import CLASS, FUNCTION_WORDS, Words, singulars, without_article, words_of
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import Fact

MOST_SHOWN, LONGEST_TERM = 6, 6
ATTESTED = 0.7  # the confidence of a weight of 1
MUTUAL = frozenset(DATA["commonsense"]["mutual"])
# "Where is the key" is about the asker's own. "Where is a key kept" is about keys.
PARTICULAR = frozenset({"the", "that", "this"}) | CLASS.possessives
CLAIMS: dict[str, list[str]] = DATA["commonsense"]["claims"]


def _concepts(inquiry: Inquiry, words: Words) -> Iterator[Entity]:
    bare = without_article(words)
    if inquiry.world.has_concepts and len(bare) <= LONGEST_TERM and not FUNCTION_WORDS.issuperset(bare):
        plain = tuple(word for word in bare if word not in CLASS.articles)  # ConceptNet leaves them out
        forms = dict.fromkeys(
            [bare, plain, *singulars(plain), *_irregular(inquiry, plain), (*plain[:-1], plain[-1] + "s")]
        )
        yield from filter(None, (inquiry.world.entity(CONCEPT + " ".join(form)) for form in forms))


def _irregular(inquiry: Inquiry, words: Words) -> list[Words]:
    known = [words_of(n.entity.name) for n in inquiry.world.named(" ".join(words)) if n.role == Role.FORM]
    return [*known, *((*words[:-1], words[-1][:-3] + end) for end in ("fe", "f") if words[-1].endswith("ves"))]


def _as_asked(concept: Entity, name: Words) -> str:
    """With "a", if the question showed that it can be counted."""
    is_counted = name[0] in ("a", "an") or (name[-1].endswith("s") and not concept.name.endswith("s"))
    return with_a(concept.name) if is_counted else concept.name


def find(inquiry: Inquiry, words: Words) -> Finding | None:
    if not inquiry.world.has_concepts or not CLASS.possessives.isdisjoint(words):
        return None
    if words[0] in CLASS.auxiliaries:
        return next(_claims(inquiry, words), None)
    asks = of_concepts()
    for start, end in sorted(spans([asks.knows(word) for word in words]), key=lambda span: span[0] - span[1]):
        name, asked = words[start:end], tokens((*words[:start], SUBJECT, *words[end:]))
        wh = {"who", "when", "where"}.intersection(asked)
        fitting = [ask for ask in asks.of(asked) if wh <= set(ask.words)]
        if not PARTICULAR.isdisjoint(words[max(0, start - 1) : start + 1]):
            fitting = [ask for ask in fitting if ask.relation != "at location" or ask.is_reverse]
        for concept in _concepts(inquiry, name) if fitting else ():
            # Only the closest fits: "what is a knife used for" is not answered with what a knife can do.
            closest = {ask.is_reverse: len(ask.words) for ask in reversed(fitting)}
            for ask in (ask for ask in fitting if len(ask.words) == closest[ask.is_reverse]):
                if found := _answer(inquiry, concept, ask, name):
                    return found._replace(subject=concept, named=name)
    return None


def described(inquiry: Inquiry, words: Words) -> Finding | None:
    """For a word that no dictionary has."""
    concepts = _concepts(inquiry, words) if words[0] not in PARTICULAR else ()
    kinds = (Ask(relation, ()) for relation in ("defined as", "is a", "used for", "synonym", "form of"))
    return next(filter(None, (_answer(inquiry, c, ask, words) for c in list(concepts)[:1] for ask in kinds)), None)


def _answer(inquiry: Inquiry, concept: Entity, ask: Ask, name: Words) -> Finding | None:
    world, stored = inquiry.world, COMMONLY + ask.relation
    facts = [] if ask.is_reverse else world.facts(concept, stored)
    if name[0] in ("a", "an"):  # a noun, then
        facts = [fact for fact in facts if (Qualifiers.of(fact.note).sense or "n").startswith("n")]
    if ask.is_reverse:
        facts = world.pointing_at(concept, stored)
    elif ask.relation in MUTUAL:
        facts += [f._replace(subject=f.object, object=f.subject) for f in world.pointing_at(concept, stored)]
    facts = sorted(facts, key=lambda fact: (-fact.confidence, fact.rank, fact.object.id, fact.subject.id))
    # A doubtful edge would put a hedge on the sure ones.
    facts = [fact for fact in facts if fact.confidence >= min(facts[0].confidence, ATTESTED)]
    every = [fact.subject if ask.is_reverse else fact.object for fact in facts]
    # "Make music" and "making music" are one answer, and "for" takes the second.
    forms = sorted(every, key=lambda end: end.name.split()[0].endswith("ing") == (ask.relation == "used for"))
    best = {tokens(end.name.split()): end for end in forms}
    ends = list(dict.fromkeys(best[tokens(end.name.split())] for end in every))[:MOST_SHOWN]
    if not ends:
        return None
    shown = [fact for fact in facts if (fact.subject if ask.is_reverse else fact.object) in ends]
    others = listed([end.name for end in ends], joiner="or")
    said = _as_asked(concept, name)
    return _finding(ask.relation, shown, *((others, said) if ask.is_reverse else (said, others)))


def _finding(relation: str, facts: list[Fact], subject: str, target: str) -> Finding:
    text = of_concepts().wordings[relation].format(s=subject, o=target)
    if relation == "used for" and lexicon.lemma(verb := target.split()[0], "verb") == verb and " " in target:
        text = text.replace(" used for ", " used to ", lexicon.is_mostly(verb, "verb"))  # "make music"
    citations = unique_sources(citation for fact in facts for citation in fact.citations)
    return Finding((), (Step(text, min(fact.confidence for fact in facts), citations),), intent="commonsense")


def _claims(inquiry: Inquiry, words: Words) -> Iterator[Finding]:
    """An edge says yes, and only a negative edge says no."""
    for relation, wordings in CLAIMS.items():
        pairs = [pair for wording in wordings for pair in _terms(wording, words)]
        for name, other in [*pairs, *(pair[::-1] for pair in pairs if relation in MUTUAL)]:
            if subject := next(_concepts(inquiry, name), None):
                targets = list(_concepts(inquiry, other))
                facts = inquiry.world.facts(subject, COMMONLY + relation, f"{COMMONLY}not {relation}")
                for fact in sorted((f for f in facts if f.object in targets), key=lambda f: -f.confidence)[:1]:
                    stored = fact.relation.removeprefix(COMMONLY)
                    if stored in of_concepts().wordings:
                        found = _finding(stored, [fact], _as_asked(subject, name), fact.object.name)
                        yield found._replace(opening="Yes." if stored == relation else "No.", subject=subject)


def _terms(wording: str, words: Words) -> Iterator[tuple[Words, Words]]:
    """The subject and the other concept, in each way that the words fit a claim's wording."""
    opening, link = (tuple(part.split()) for part in wording.lstrip("<").split(SUBJECT))
    if all(word in choices.split("|") for word, choices in zip(words, opening, strict=False)):
        for cut in range(len(opening) + 1, len(words) - len(link)):
            if words[cut : cut + len(link)] == link:
                first, second = words[len(opening) : cut], words[cut + len(link) :]
                yield (second, first) if wording.startswith("<") else (first, second)
