"""Try each reading of a question until the graph answers one, and put the finding into a reply."""

from collections.abc import Iterator
from dataclasses import replace

from max3.actors.knowledge.answering import claims, dictionary
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, unique_sources
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import is_pronoun
from max3.actors.knowledge.answering.ranking import compare, record_holder
from max3.actors.knowledge.answering.spelling import near_names, with_cues_corrected
from max3.actors.knowledge.answering.walks import listing
from max3.events.conversation import Answer, Focus
from max3.language.frames import HARMLESS, RANKING, fits
from max3.language.grammar import LONGEST_QUESTION, Shape, shapes
from max3.language.phrasing import TALK, sentence
from max3.language.words import CLASS, Words, trimmed, without_article, words_of

DEEPEST_REPHRASING = 3  # a follow-up inside a polite frame, say
WEAKEST_SHAPES = ("describe",)  # "what is X" also fits "what is the capital of Peru", so lookups go first


def answer(inquiry: Inquiry) -> Answer | None:
    """None if the graph has nothing to say."""
    words = trimmed(words_of(inquiry.text))
    if not words or len(words) > LONGEST_QUESTION:
        return None
    # Misspellings are allowed for only once the words as they stand have failed.
    for attempt, asked in (
        (inquiry, words),
        (replace(inquiry, lenient=True, labels={}), with_cues_corrected(inquiry.world, words)),
    ):
        for finding, understood in _findings(Lookup(attempt), asked):
            return _reply(finding, understood)
    return _asking_back(inquiry, words)


def objection(inquiry: Inquiry) -> Answer | None:
    """What the graph has against a statement, if it rules it out."""
    words = trimmed(words_of(inquiry.text))
    if 2 < len(words) <= LONGEST_QUESTION and not (CLASS.possessives | CLASS.speaker | {"not", "t"}).intersection(
        words
    ):
        for finding, understood in _findings(Lookup(inquiry), claims.as_question(words)):
            is_of_the_atlas = finding.subject and finding.subject.category in ("country", "territory")
            return (
                _reply(finding._replace(opening=""), understood)
                if finding.opening == claims.NO and is_of_the_atlas
                else None
            )
    return None


def _findings(lookup: Lookup, words: Words, depth: int = 0) -> Iterator[tuple[Finding, Words]]:
    """Each with the words that it finally answered, which a follow-up will reuse."""
    if not words or len(words) > LONGEST_QUESTION or depth > DEEPEST_REPHRASING:
        return
    matched = list(shapes("questions", words))
    for shape in matched:
        for rephrased in _rephrasings(lookup.inquiry.focus, shape):
            yield from _findings(lookup, trimmed(rephrased), depth + 1)
        if shape.intent not in WEAKEST_SHAPES and (finding := _by_shape(lookup, shape, words)):
            yield finding, words
    if words[0] in CLASS.auxiliaries and words[1:2] != ("there",):
        return  # a claim that the graph can't settle is no lookup
    is_name = " ".join(without_article(words)) in lookup.inquiry.world.keys and "capital" not in words
    if not is_name and (
        finding := lookup.find(words) or record_holder(lookup.inquiry, words) or _whole_list(lookup.inquiry, words)
    ):
        if not _is_a_term(lookup.inquiry, matched):
            yield finding, words
    for shape in matched:
        if shape.intent in WEAKEST_SHAPES and (finding := _by_shape(lookup, shape, words)):
            yield finding, words
    focus = lookup.inquiry.focus
    if (
        focus.subjects
        and words[-1] != "it"
        and {"i", "you", "we", "u"}.isdisjoint(words)
        and (finding := lookup.find((*words, "its")))
    ):
        yield finding, (*words, "its")  # "and the population?"
    if depth == 0 and is_name and focus.around:
        yield from _findings(lookup, _in_place_of_subject(focus.around, words), depth + 1)
    if depth == 0 and is_name and (finding := dictionary.describe(lookup.inquiry, words)):
        yield finding, words


def _is_a_term(inquiry: Inquiry, matched: list[Shape]) -> bool:
    """ "What is Mexico City" asks about one thing, not for the cities of Mexico."""
    keys = (without_article(shape.slots["x"]) for shape in matched if shape.intent == "describe")
    return any(
        " ".join(key) in inquiry.world.keys
        and not {"capital", "language", "currency"}.intersection(key)
        and len(key) > 1
        for key in keys
    )


def _in_place_of_subject(around: tuple[str, str], name: Words) -> Words:
    return (*around[0].split(), *name, *around[1].split())


def _rephrasings(focus: Focus, shape: Shape) -> Iterator[Words]:
    rest = shape.slots.get("rest", ())
    if shape.intent == "wrapped":
        yield rest
    elif shape.intent == "stated_claim":
        yield rest if rest[0] in CLASS.auxiliaries else claims.as_question(rest)
    elif shape.intent == "follow_up":
        if focus.around and CLASS.wh.isdisjoint(rest) and not fits(rest):
            yield _in_place_of_subject(focus.around, rest)
        yield rest
        if focus.around and CLASS.wh.isdisjoint(rest):  # "and Mexico City?" has a cue in its name
            yield _in_place_of_subject(focus.around, rest)


def _by_shape(lookup: Lookup, shape: Shape, words: Words) -> Finding | None:
    inquiry, slots = lookup.inquiry, shape.slots
    match shape.intent:
        case "define":
            return dictionary.define(inquiry, slots["x"])
        case "describe":
            return dictionary.describe(inquiry, slots["x"], is_person=words[0] in ("who", "whos"))
        case "synonym":
            return dictionary.synonyms(inquiry, slots["x"])
        case "antonym":
            return dictionary.antonyms(inquiry, slots["x"])
        case "classify":
            return dictionary.classify(inquiry, slots["x"], slots.get("y", ()))
        case "compare" | "compare_claim":
            return compare(inquiry, slots, lookup.subjects, as_claim=shape.intent == "compare_claim")
        case "kind_claim":
            return claims.is_kind(lookup, slots["x"], slots["y"])
        case "part_claim":
            return claims.is_within(lookup, slots["x"], slots["y"])
        case "claim":
            return claims.holds(lookup, slots["rest"])
        case "count":
            return _count(lookup, slots["rest"])
    return None


def _whole_list(inquiry: Inquiry, words: Words) -> Finding | None:
    """ "The continents", "countries in the world"."""
    nouns = [word for word in words if word not in HARMLESS | {"world", "earth", "total", "know", "exist", "seven"}]
    category = next((name for name, cues in RANKING.categories.items() if nouns[:1] and nouns[0] in cues), None)
    found = listing(inquiry, category, None) if category and len(nouns) == 1 and nouns[0].endswith("s") else None
    return found._replace(intent="list") if found else None


def _count(lookup: Lookup, words: Words) -> Finding | None:
    found = lookup.find(words) or _whole_list(lookup.inquiry, words)
    if found is None or found.total is None:
        return None
    is_stated = found.steps[-1].text.startswith("I know ")
    is_amount = all(entity.number is not None for entity in found.entities) and found.entities
    return found._replace(intent="count", opening="" if is_stated or is_amount else f"I count {found.total:,}.")


def _asking_back(inquiry: Inquiry, words: Words) -> Answer | None:
    if not inquiry.focus.subjects and any(
        is_pronoun(fit.subject) and not fit.frame.common and fit.subject[-1] != "that" for fit in fits(words)
    ):
        return Answer(text=TALK["which"], kind="question", intent="lookup")
    for shape in shapes("questions", words):
        for key, _ in near_names(inquiry.world, shape.slots["x"], 2)[:1] if shape.intent == "define" else ():
            text = f"I don't know the word “{' '.join(shape.slots['x'])}”. The nearest that I know is “{key}”."
            return Answer(text=text, kind="unknown", intent="definition")
    return None


def _reply(finding: Finding, words: Words) -> Answer:
    spoken = dict.fromkeys(sentence(step.text, step.confidence) for step in finding.steps if step.spoken)
    admissions = (text + "." for text in dict.fromkeys(finding.admissions))
    chain = [
        sentence(f"{step.text} ({' and '.join(citation.source for citation in step.citations)})")
        for step in finding.steps
        if step.citations
    ]
    size = len(finding.named)
    at = next((n for n in range(len(words)) if size and words[n : n + size] == finding.named), None)
    return Answer(
        text=" ".join(filter(None, [finding.opening, *spoken, *admissions])),
        kind=finding.kind,
        intent=finding.intent,
        confidence=min(step.confidence for step in finding.steps),
        sources=unique_sources(citation for step in finding.steps for citation in step.citations),
        chain=tuple(dict.fromkeys(chain)),
        focus=Focus(
            subjects=(finding.subject.id,) if finding.subject else tuple(entity.id for entity in finding.entities[:1]),
            answers=tuple(entity.id for entity in finding.entities[:2]),
            around=None if at is None else _around(words, at, at + size),
        ),
    )


def _around(words: Words, start: int, end: int) -> tuple[str, str]:
    before = words[: start - 1] if start and words[start - 1] in CLASS.articles else words[:start]
    return " ".join(before), " ".join(words[end:])
