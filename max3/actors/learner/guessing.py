"""Guesses and likenesses as replies. Each says that it is a guess, and none leaves anything but the reply."""

from collections.abc import Sequence
from itertools import islice

from max3.actors.exchange.net.catalogue import Entry
from max3.actors.exchange.net.learned import ENTITY, Learned
from max3.actors.exchange.net.notes import Reason
from max3.actors.exchange.net.reasons import label, reason_from, stated
from max3.actors.learner.asking import FURTHER, REPLIES, Wish, is_personal, question_in
from max3.actors.learner.predicting import Query, predict
from max3.actors.learner.reading import PRONOUNS, Reader, Reading
from max3.actors.learner.report import Predicted
from max3.actors.turn import Turn
from max3.events.conversation import Answer, Focus, Kind, unique_sources
from max3.events.vocabulary import COUNTRIES, ONE_VALUED
from max3.language.frames import QUALIFIERS
from max3.language.phrasing import listed, sentence
from max3.language.words import CLASS, Words, singulars, trimmed, words_of
from max3.learning.results import Triple

SHOWN_ALIKE, SEARCHED_ALIKE = 3, 100
MOST_KNOWN, MOST_SHARED = 6, 20
PLAIN_NAME = 4  # words; "what's like the best way to cook rice" names no thing
SUREST = 0.99  # a guess is never certain


def _say(phrase: str, intent: str = "guess", kind: Kind = "unknown", **parts: str) -> Answer:
    return Answer(text=REPLIES[phrase].format(**parts), kind=kind, intent=intent)


def excuse(turn: Turn, wish: Wish, why: str) -> Answer | None:
    """When there is no net."""
    words = words_of(question_in(turn, wish))
    if not wish.is_plain or (wish.kind == "like" and not _is_plain_name(words)):
        return None
    return _say("personal" if is_personal(words) else why, "guess" if wish.kind == "guess" else "similar")


def _is_plain_name(words: Words) -> bool:
    return len(words) <= PLAIN_NAME and CLASS.prepositions.isdisjoint(words)


def respond(learned: Learned, turn: Turn, wish: Wish, is_behind: bool) -> Answer | None:
    focus = turn.topic.focus if turn.topic else Focus()
    reader = Reader(learned, (*focus.subjects, *focus.answers[:1]))
    answer = _likeness(learned, reader, wish) if wish.kind == "like" else _guess(learned, reader, turn, wish)
    if answer and is_behind and answer.kind == "unknown" and answer.text != REPLIES["personal"]:
        return answer.model_copy(update={"text": f"{answer.text} {REPLIES['behind']}"})
    return answer


def _guess(learned: Learned, reader: Reader, turn: Turn, wish: Wish) -> Answer | None:
    question = question_in(turn, wish)
    if not (words := trimmed(words_of(question))):
        return _say("of_what", kind="question")
    query, _, claimed = reading = reader.read(words)
    if query is None:
        is_meant = wish.is_plain or (reading.sought and words[0] in CLASS.wh)
        return _failure(learned, reading, question) if is_meant else None
    known = learned.catalogue.answers(*query, MOST_KNOWN)
    settled = [each for each in claimed if learned.sources(query.triple(each.id))]
    is_single = learned.catalogue.is_one_valued(query.relation) if claimed else query.relation in ONE_VALUED
    is_further = bool(claimed or FURTHER.intersection(words)) and (query.reverse or not is_single)
    if settled or (known and not is_further):
        return _known(learned, query, settled or known)
    if not learned.catalogue.has_precedent(*query, loosely=True):
        return _say("no_precedent", thing=label(query.entry))
    found = predict(learned, query, SHOWN_ALIKE)
    return _offer(learned, query, found, claimed) if found.candidates else _say("no_candidate")


def _failure(learned: Learned, reading: Reading, question: str) -> Answer:
    if is_personal(words_of(question)):
        return _say("personal")
    if reading.sought is None:
        return _say("no_relation")
    if reading.sought.relation in learned.notes.measures:
        return _say("no_measure")
    if reading.sought.name in PRONOUNS:
        return _say("which", kind="question")
    return _say("no_thing", thing=_as_typed(reading.sought.name, question))


def _as_typed(name: Words, text: str) -> str:
    typed = [word.strip("?.,!:;") for word in text.split()]
    runs = (" ".join(typed[start:end]) for start in range(len(typed)) for end in range(start + 1, len(typed) + 1))
    return next((run for run in runs if words_of(run) == name), " ".join(name))


def _known(learned: Learned, query: Query, answers: Sequence[Entry]) -> Answer:
    sources = unique_sources([cited for answer in answers for cited in learned.sources(query.triple(answer.id))])
    fact = stated(query.entry, query.relation, answers, query.reverse)
    cited = sentence(f"{fact} (from {listed([citation.source for citation in sources])})")
    confidence = min(learned.catalogue.confidence(query.triple(answer.id)) for answer in answers)
    return Answer(
        text=f"{REPLIES['known']} {sentence(fact, confidence)}",
        kind="answer",
        intent="lookup",
        confidence=confidence,
        sources=sources,
        chain=(cited,),
        focus=Focus(subjects=(query.entry.id,), answers=tuple(answer.id for answer in answers[:2])),
    )


def _chance(probability: float) -> str:
    return "under 1%" if probability < 0.01 else f"about {min(probability, SUREST):.0%}"


def _offer(learned: Learned, query: Query, found: Predicted, claimed: Sequence[Entry]) -> Answer:
    (best,) = learned.catalogue.entries([found.candidates[0].id])
    agreeing = "yes" if found.probability >= 0.5 else "perhaps"
    phrase = "guess" if not claimed else agreeing if best.id in [each.id for each in claimed] else "no"
    claim = stated(query.entry, query.relation, [best], query.reverse)
    reason = found.reasons[0] if found.reasons else None
    why = REPLIES["hunch"] if reason is None else REPLIES[reason.kind].format(reason=reason.text, sources=_from(reason))
    return Answer(
        text=f"{REPLIES[phrase].format(claim=claim, chance=_chance(found.probability))} {why}",
        kind="answer",
        intent="guess",
        confidence=min(found.probability, SUREST),
        sources=unique_sources([citation for reason in found.reasons for citation in reason.sources]),
        chain=_chain(found.reasons),
        focus=Focus(subjects=(query.entry.id,), answers=(best.id,), question=claim),
    )


def _from(reason: Reason) -> str:
    return listed([citation.source for citation in reason.sources])


def _chain(reasons: Sequence[Reason]) -> tuple[str, ...]:
    return (REPLIES["chain"], *(sentence(f"{reason.text} (from {_from(reason)})") for reason in reasons))


def _likeness(learned: Learned, reader: Reader, wish: Wish) -> Answer | None:
    words = words_of(wish.about)
    sorts = [wish.sort, *(form[0] for form in singulars((wish.sort,)))]
    category = next((QUALIFIERS[sort] for sort in sorts if sort in QUALIFIERS), None)
    categories = COUNTRIES if category == "country" else {category}
    if not (meanings := reader.things(words)):
        if words in PRONOUNS:
            return _say("which", "similar", "question") if wish.is_plain else None
        return _say("no_thing", "similar", thing=wish.about) if wish.is_plain and _is_plain_name(words) else None
    entry = next((each for each in meanings if each.category in categories), meanings[0])
    nearness = dict(learned.net.similar(ENTITY, entry.id, k=SEARCHED_ALIKE))
    others = [each for each in learned.catalogue.entries(nearness) if each.name != entry.name and nearness[each.id] > 0]
    # A city is like other cities, however much its vector has to do with its country's.
    others = [each for each in others if each.category == entry.category] or others
    if not others:
        return _say("no_likeness", "similar", thing=label(entry))
    namesakes_once = {each.name: each for each in reversed(others)}.values()
    others = sorted(namesakes_once, key=lambda each: -nearness[each.id])[:SHOWN_ALIKE]
    reasons = _in_common(learned, entry, others)
    text = REPLIES["like"].format(thing=label(entry), others=listed(list(map(label, others))))
    why = REPLIES["shared"].format(reason=reasons[0].text, sources=_from(reasons[0])) if reasons else REPLIES["hunch"]
    return Answer(
        text=f"{text} {why}",
        kind="answer",
        intent="similar",
        confidence=min(nearness[others[0].id], SUREST),
        sources=unique_sources([citation for reason in reasons for citation in reason.sources]),
        chain=_chain(reasons),
        focus=Focus(subjects=(entry.id,), answers=tuple(each.id for each in others[:2])),
    )


def _in_common(learned: Learned, entry: Entry, others: Sequence[Entry]) -> list[Reason]:
    """For each of the others, the rarest fact of the thing's that holds of it too."""
    own, found = sorted(learned.net.facts(entry.id), key=lambda fact: fact[0] != entry.id), list[Reason]()

    def sharing(twins: tuple[Triple, Triple]) -> int:
        subject, relation, target = twins[0]
        far = learned.catalogue.entry(target if subject == entry.id else subject)
        return learned.catalogue.sharing(far, relation, subject == entry.id) if far else 0

    for other in others:
        twins = (((s, r, o), (other.id, r, o) if s == entry.id else (s, r, other.id)) for s, r, o in own)
        shared = sorted(islice((pair for pair in twins if pair[1] in learned.net), MOST_SHARED), key=sharing)
        found += islice(filter(None, (reason_from(learned, "precedent", pair, entry) for pair in shared)), 1)
    return found
