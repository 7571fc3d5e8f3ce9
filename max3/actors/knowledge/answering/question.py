"""Try each reading of a question until the graph answers one."""

from collections.abc import Iterator
from dataclasses import replace

from max3.actors.knowledge.answering import claims, counting, dictionary, follow_ups, portraits, ranking
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import is_name
from max3.actors.knowledge.answering.reply import reply
from max3.actors.knowledge.answering.senses import PRONOUNS
from max3.actors.knowledge.answering.spelling import with_cues_corrected
from max3.events.conversation import Answer, Focus
from max3.events.vocabulary import COUNTRIES
from max3.language.frames import fits
from max3.language.grammar import LONGEST_QUESTION, Shape, shapes
from max3.language.phrasing import TALK
from max3.language.words import CLASS, FUNCTION_WORDS, Words, trimmed, without_article, words_of

DEEPEST_REPHRASING = 3  # a follow-up inside a polite frame, say
LONGEST_TERM = 4  # words
OF_MEANING = frozenset(("mean", "means", "meant", "meaning", "define", "defined", "definition", "dictionary"))


def answer(inquiry: Inquiry) -> Answer | None:
    """None if the graph has nothing to say. Misspellings are allowed for once the words as they stand have failed."""
    words = trimmed(words_of(inquiry.text))
    if len(words) > LONGEST_QUESTION:
        return None
    for finding, understood in _findings(Lookup(inquiry), words):
        return reply(finding, understood)
    lenient = Lookup(replace(inquiry, lenient=True, qualifiers={}, spellings={}))
    for finding, understood in _findings(lenient, with_cues_corrected(inquiry.world, words)):
        return reply(finding, understood)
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


def objection(inquiry: Inquiry) -> Answer | None:
    """What the gazetteer has against a statement about a country, if it rules it out."""
    words = trimmed(words_of(inquiry.text))
    if len(words) <= LONGEST_QUESTION and (CLASS.possessives | CLASS.speaker | {"not", "t"}).isdisjoint(words):
        for finding, understood in _findings(Lookup(inquiry), claims.as_question(words)):
            if finding.opening == claims.NO and finding.subject and finding.subject.category in COUNTRIES:
                return reply(finding._replace(opening=""), understood)
            break
    return None


def _findings(lookup: Lookup, words: Words, depth: int = 0) -> Iterator[tuple[Finding, Words]]:
    """Each with the words that it finally answered, which a follow-up will reuse."""
    if not words or len(words) > LONGEST_QUESTION or depth > DEEPEST_REPHRASING:
        return
    inquiry, matched = lookup.inquiry, list(shapes("questions", words))
    for shape in matched:
        for rephrased in _rephrasings(inquiry, shape):
            yield from _findings(lookup, trimmed(rephrased), depth + 1)
        if finding := _by_shape(lookup, shape):
            yield finding, words
    if words[0] in CLASS.auxiliaries:
        return  # a claim that the graph can't settle is no lookup
    # "What is X" also fits "what is the capital of Peru", so lookups go first, unless X is a name: "Mexico City".
    described = [shape.slots["x"] for shape in matched if shape.intent == "describe"]
    is_bare_name = is_name(inquiry, words)
    if not is_bare_name and not any(len(without_article(x)) > 1 and is_name(inquiry, x) for x in described):
        finding = counting.whole_list(inquiry, words) or lookup.find(words) or ranking.record_holder(inquiry, words)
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


def _rephrasings(inquiry: Inquiry, shape: Shape) -> list[Words]:
    rest = shape.slots.get("rest", ())
    if shape.intent == "stated_claim":
        return [rest if rest[0] in CLASS.auxiliaries else claims.as_question(rest)]
    if shape.intent == "negative_claim":  # "isn't Bern the capital" asks whether it is
        return [("is", *rest)]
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
        case "antonym_claim" | "synonym_claim":
            listing = dictionary.antonyms if shape.intent == "antonym_claim" else dictionary.synonyms
            return dictionary.is_among(listing(inquiry, slots["y"]), slots["x"])
        case "lifespan":
            return portraits.lifespan(inquiry, slots["x"])
        case "classify":
            return claims.classify(inquiry, slots["x"], slots.get("y", ()))
        case "compare" | "compare_claim":
            return ranking.compare(inquiry, slots, lookup.subjects, as_claim=shape.intent == "compare_claim")
        case "kind_claim":
            return claims.is_kind(lookup, slots["x"], slots["y"])
        case "plural_claim":  # nothing marks where the thing ends and the kind begins: "are sea lions mammals"
            cuts = range(len(slots["rest"]) - 1, 0, -1)
            return next(
                filter(None, (claims.is_kind(lookup, slots["rest"][:n], slots["rest"][n:]) for n in cuts)), None
            )
        case "part_claim":
            return claims.is_within(lookup, slots["x"], slots["y"])
        case "claim":
            return claims.holds(lookup, slots["rest"])
        case "count":
            return counting.count(lookup, slots["rest"])
    return None


def _asking_back(focus: Focus, words: Words) -> Answer | None:
    if not focus.subjects and any(fit.subject in PRONOUNS and not fit.frame.common for fit in fits(words)):
        return Answer(text=TALK["which"], kind="question", intent="lookup")
    return None
