"""Turn a question that leans on the last one into whole questions, the likeliest first."""

from max3.actors.knowledge.answering.inquiry import Inquiry
from max3.actors.knowledge.answering.names import is_name
from max3.actors.knowledge.answering.ranking import DEGREES, MEASURE_WORDS, PLACINGS
from max3.events.conversation import Focus
from max3.events.vocabulary import name_key
from max3.language.frames import CUES, QUALIFIERS
from max3.language.grammar import Shape
from max3.language.words import CLASS, Words, without_article

ASKED_FOR = CUES | QUALIFIERS.keys() | {"opposite", "antonym", "synonym"}


def with_subject(focus: Focus, name: Words) -> list[Words]:
    """The last question, about something else."""
    return [(*focus.around[0].split(), *name, *focus.around[1].split())] if focus.around else []


def completions(inquiry: Inquiry, shape: Shape) -> list[Words]:
    focus, rest = inquiry.focus, shape.slots.get("rest", ())
    last = tuple(focus.question.split())
    match shape.intent:
        case "count_them" if last:
            return [("how", "many", *last)]
        case "best_of_them" if last and not DEGREES.isdisjoint(rest) and all(map(_is_ranking_word, rest)):
            return [("one", *rest, *(last[2:] if last[:2] == ("how", "many") else last))]
        case "more":
            return [("what", "is", "it")]
        case "namesake" if focus.subjects and (subject := inquiry.world.entity(focus.subjects[0])):
            return with_subject(focus, (*name_key(subject.name).split(), *rest))
        case "follow_up":
            return _changed(inquiry, last, rest)
    return []


def _is_ranking_word(word: str) -> bool:
    return word in DEGREES or word in MEASURE_WORDS or word in PLACINGS or word == "one"


def _changed(inquiry: Inquiry, last: Words, rest: Words) -> list[Words]:
    bare = without_article(rest)
    if not CLASS.wh.isdisjoint(rest):
        return [rest]
    if all(map(_is_ranking_word, bare)) and MEASURE_WORDS.isdisjoint(bare):  # "and the second smallest?"
        placing, degree = ([word for word in bare if word in words] for words in (PLACINGS, DEGREES))
        at = next((n for n, word in enumerate(last) if word in DEGREES), None)
        before = (word for word in last[:at] if word not in PLACINGS)
        return [] if at is None else [(*before, *placing, *(degree or [last[at]]), *last[at + 1 :])]
    # "And Canada?" is a new subject, but "and the currency?" is a new question.
    is_subject = is_name(inquiry, rest) and not (len(bare) == 1 and bare[0] in ASKED_FOR)
    again = with_subject(inquiry.focus, rest)
    return [*again, rest] if is_subject else [rest, *again]
