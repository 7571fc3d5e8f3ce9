"""Try each reading of a question until the graph answers one."""

from collections.abc import Iterator
from dataclasses import replace

from max3.actors.knowledge.answering import concepts, counting, dictionary, follow_ups, portraits, ranking, statements
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import is_name
from max3.actors.knowledge.answering.reply import reply
from max3.actors.knowledge.answering.senses import PRONOUNS
from max3.actors.knowledge.answering.spelling import with_cues_corrected
from max3.actors.knowledge.checking import claims, kinds
from max3.actors.knowledge.checking.namesakes import may_be_of_someone
from max3.events.conversation import Answer, Focus
from max3.events.vocabulary import COUNTRIES
from max3.language.claims import as_question
from max3.language.frames import fits
from max3.language.grammar import LONGEST_QUESTION, Shape, shapes
from max3.language.phrasing import TALK
from max3.language.words import CLASS, FUNCTION_WORDS, Words, trimmed, without_article, words_of

DEEPEST_REPHRASING = 3  # a follow-up inside a polite frame, say
TRUE_THAT = ("is", "it", "true", "that")  # a statement is kept as a question, for a follow-up to reuse
EARLY = ("lifespan", "count", "classify")
LONGEST_TERM = 4  # words
OF_MEANING = frozenset(("mean", "means", "meant", "meaning", "define", "defined", "definition", "dictionary"))


def answer(inquiry: Inquiry) -> Answer | None:
    """None if the graph has nothing to say. Misspellings are allowed for once the words as they stand have failed."""
    words = trimmed(words_of(inquiry.text))
    if len(words) > LONGEST_QUESTION:
        return None
    for finding, understood in _findings(Lookup(inquiry), words):
        return reply(finding, understood, inquiry.text)
    lenient = Lookup(replace(inquiry, lenient=True, qualifiers={}, spellings={}))
    for finding, understood in _findings(lenient, with_cues_corrected(inquiry.world, words)):
        return reply(finding, understood, inquiry.text)
    return _asking_back(inquiry.focus, words)


def asks_for_a_meaning(text: str) -> bool:
    """Of a word or a short phrase, whether or not the dictionary has it."""
    words = trimmed(words_of(text))
    if len(words) > LONGEST_QUESTION or OF_MEANING.isdisjoint(words):
        return False
    inner = [shape.slots["rest"] for shape in shapes("questions", words) if shape.intent == "wrapped"]
    asked = (
        shape.slots["x"] for form in (words, *inner) for shape in shapes("questions", form) if shape.intent == "define"
    )
    return any(len(x) <= LONGEST_TERM and FUNCTION_WORDS.isdisjoint(without_article(x)[:1]) for x in asked)


def verdict(inquiry: Inquiry) -> Answer | None:
    """On a claim that has been taken out of its frame, so that even "right" and "well" are part of it."""
    words = words_of(inquiry.text)
    for each in (inquiry, replace(inquiry, lenient=True)) if 0 < len(words) <= LONGEST_QUESTION else ():
        if finding := claims.check(Lookup(each), words):
            return reply(finding, (*TRUE_THAT, *words), inquiry.text)
    return None


def objection(inquiry: Inquiry) -> Answer | None:
    """What the gazetteer has against a statement about a country, if it rules it out."""
    words = trimmed(words_of(inquiry.text))
    if len(words) <= LONGEST_QUESTION and (CLASS.possessives | CLASS.speaker | {"not", "t"}).isdisjoint(words):
        finding = claims.check(Lookup(inquiry), words) if words else None
        if finding and finding.verdict == "refutes" and finding.subject and finding.subject.category in COUNTRIES:
            is_meant = not may_be_of_someone(inquiry, words)
            return reply(finding._replace(opening=""), as_question(words), inquiry.text) if is_meant else None
    return None


def _findings(lookup: Lookup, words: Words, depth: int = 0) -> Iterator[tuple[Finding, Words]]:
    """Each with the words that it finally answered, which a follow-up will reuse."""
    if not words or len(words) > LONGEST_QUESTION or depth > DEEPEST_REPHRASING:
        return
    inquiry, matched = lookup.inquiry, list(shapes("questions", words))
    # Before the shapes, since the dictionary has only the years of a life, and counts only what it lists.
    is_early = any(shape.intent in EARLY for shape in matched) or words[0] in CLASS.auxiliaries
    if is_early and (stated := statements.find(inquiry, words, lookup.subjects, is_last=False)):
        yield stated, words
    for shape in matched:
        for rephrased in _rephrasings(inquiry, shape):
            yield from _findings(lookup, trimmed(rephrased), depth + 1)
        if finding := _by_shape(lookup, shape):
            yield finding, words
    if words[0] in CLASS.auxiliaries:
        finding = _choice(lookup, words) or (claims.check(lookup, words) if words[1:] else None)
        if not finding or finding.verdict == "uncertain":
            stated = statements.find(inquiry, words, lookup.subjects, is_last=True)
            finding = stated or concepts.find(inquiry, words) or finding
        yield from [(finding, words)] if finding else []
        return  # a claim that the graph can't settle is no lookup
    # "What is X" also fits "what is the capital of Peru", so lookups go first, unless X is a name: "Mexico City".
    described = [shape.slots["x"] for shape in matched if shape.intent == "describe"]
    is_bare_name = is_name(inquiry, words)
    if not is_bare_name and not any(len(without_article(x)) > 1 and is_name(inquiry, x) for x in described):
        finding = counting.whole_list(inquiry, words) or lookup.find(words) or ranking.record_holder(inquiry, words)
        finding = finding or concepts.find(inquiry, words)
        yield from [(finding, words)] if finding else []
    if inquiry.focus.subjects and CLASS.speaker.isdisjoint(words) and "you" not in words:
        finding = lookup.find((*words, "its"))  # "and the population?"
        yield from [(finding, (*words, "its"))] if finding else []
    for again in follow_ups.with_subject(inquiry.focus, words) if is_bare_name and not depth else ():  # "Canada?"
        yield from _findings(lookup, again, depth + 1)
    for name in [*described, *[words] * is_bare_name]:
        finding = portraits.describe(inquiry, name, is_person=words[0] in ("who", "whos"))
        # A common word on its own ("schedule", "stock") asks for its meaning only with a question mark.
        if finding and (described or finding.entities[0].prominence or (not depth and "?" in inquiry.text)):
            yield finding, words
    for name in [*described, *(shape.slots["x"] for shape in matched if shape.intent == "define")]:
        if words[0] not in ("who", "whos") and (finding := concepts.described(inquiry, name)):
            yield finding, words


def _choice(lookup: Lookup, words: Words) -> Finding | None:
    """Whichever holds, of "is Lima in Peru or Chile"."""
    if words.count("or") != 1 or not (other := words[(at := words.index("or")) + 1 :]):
        return None
    wordings = [words[:at], *(words[:end] + other for end in range(at - 1, max(1, at - 1 - LONGEST_TERM), -1))]
    found = (claims.check(lookup, wording) for wording in wordings if wording[1:])
    return next((each._replace(opening="") for each in found if each and each.verdict == "supports"), None)


def _rephrasings(inquiry: Inquiry, shape: Shape) -> list[Words]:
    rest = shape.slots.get("rest", ())
    if shape.intent == "negative_claim":  # "isn't Bern the capital" asks whether it is
        return [("is", *rest), ("does", *rest)]
    return [rest] if shape.intent == "wrapped" else follow_ups.completions(inquiry, shape)


def _by_shape(lookup: Lookup, shape: Shape) -> Finding | None:
    inquiry, slots = lookup.inquiry, shape.slots
    match shape.intent:
        case "define":
            return dictionary.define(inquiry, slots["x"])
        case "synonym":
            return dictionary.synonyms(inquiry, slots.get("x", ("it",)))
        case "antonym":
            return dictionary.antonyms(inquiry, slots.get("x", ("it",)))
        case "lifespan":
            return portraits.lifespan(inquiry, slots["x"])
        case "classify":
            return kinds.classify(inquiry, slots["x"], slots.get("y", ()))
        case "compare":
            return ranking.compare(inquiry, slots, lookup.subjects, as_claim=False)
        case "stated_claim":
            return claims.check(lookup, slots["rest"])
        case "count":
            return counting.count(lookup, slots["rest"])
    return None


def _asking_back(focus: Focus, words: Words) -> Answer | None:
    if not focus.subjects and any(fit.subject in PRONOUNS and not fit.frame.common for fit in fits(words)):
        return Answer(text=TALK["which"], kind="question", intent="lookup")
    return None
