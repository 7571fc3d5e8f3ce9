"""Tell from a turn and its outcome that someone has corrected MAX, and what there is to learn from it."""

from datetime import timedelta

from rapidfuzz import fuzz

from max3.actors.knowledge.answering.reply import GUESSED, QUOTED, with_apostrophes
from max3.actors.memory.facts.answering.replying import ASKED
from max3.actors.memory.facts.wording import HEARD
from max3.actors.reflection.asking import objection_in
from max3.actors.reflection.lessons import WORDS, Learnt, key_of
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer, Focus
from max3.events.envelope import Draft
from max3.events.memory import FactLearned, FactSuperseded
from max3.events.reflection import LessonLearned, Naming
from max3.language.clauses.voice import turned
from max3.language.phrasing import listed
from max3.language.topics import gist
from max3.language.words import covers

KEY, TAKEN = "lesson.key", "lesson.taken"  # in a reply's context: its key before any note, and the lesson it followed
DOUBT = "doubt"
BEYOND_DISPUTE = frozenset(WORDS["beyond_dispute"].split())
OBJECTING = ("statement", "unclear", "unknown", "noted", "no", "order")  # what the dialogue makes of "no, it's Sydney"
SAME_EXCHANGE = timedelta(minutes=10)
SPELT_ALIKE = 60  # out of 100


def disputable(turn: Turn) -> Answer | None:
    topic = turn.topic
    is_a_claim = topic and topic.kind == "answer" and (topic.chain or topic.sources)
    return topic if topic and is_a_claim and topic.intent not in BEYOND_DISPUTE else None


def naming(focus: Focus) -> Naming | None:
    if not focus.around or not focus.subjects:
        return None
    words = focus.question.removeprefix(focus.around[0]).removesuffix(focus.around[1]).strip()
    return Naming(words=words, entity=focus.subjects[0])


def _key(answer: Answer) -> str:
    return answer.focus.context.get(KEY) or key_of(answer)


def question_of(answer: Answer) -> str:
    return answer.focus.question or answer.focus.context.get(ASKED, "")


def _quoted(answer: Answer) -> str:
    return answer.focus.context.get(QUOTED) or with_apostrophes(question_of(answer))


def _draft(turn: Turn, lesson: LessonLearned, *answers: Answer) -> Draft:
    """It is erased with this turn, with the question, and with whatever either answer rested on."""
    asked = (answer.focus.context[HEARD] for answer in answers if HEARD in answer.focus.context)
    cited = (source.event_id for answer in answers for source in answer.sources if source.source != WORDS["source"])
    return turn.draft(lesson, *dict.fromkeys([turn.heard, *asked, *cited]))


def disputed(turn: Turn, answer: Answer, known: tuple[Learnt, ...]) -> tuple[Draft, ...]:
    """ "That's wrong" and then "it's Sydney" are one objection."""
    lesson = LessonLearned(kind="disputed", at=turn.at, about=_quoted(answer), key=_key(answer))
    if any(
        (each.said.kind, each.said.key) == (lesson.kind, lesson.key) and abs(turn.at - each.said.at) < SAME_EXCHANGE
        for each in known
    ):
        return ()
    return (_draft(turn, lesson, answer),)


def concession(answer: Answer) -> Answer:
    sources = [*dict.fromkeys(each.source for each in answer.sources if each.source != WORDS["source"])]
    is_sourced = sources and answer.focus.subjects and answer.intent not in ("guess", "similar")
    text = WORDS["conceded_source"].format(sources=listed(sources)) if is_sourced else WORDS["conceded"]
    text = WORDS["conceded_own"] if answer.intent == "recall" else text
    return Answer(text=text, kind="ack", intent=DOUBT, confidence=1.0)


def corrected(turn: Turn, outcome: Outcome, known: tuple[Learnt, ...]) -> Outcome:
    """The outcome, with a lesson if the turn was a correction."""
    ended = [draft.payload for draft in outcome.drafts if isinstance(draft.payload, FactSuperseded)]
    before, answer = disputable(turn), outcome.answer
    objection = objection_in(turn.text, is_disputing=bool(turn.last and turn.last.intent == DOUBT)) if before else None
    was_given = before and {each.fact for each in ended} & {source.event_id for source in before.sources}
    drafts: tuple[Draft, ...] = ()
    if (objection and was_given) or any(each.mistaken for each in ended):
        about = next((_plain(fact.about or fact.subject) for fact in _facts(outcome)), "")
        lesson = LessonLearned(kind="corrected" if was_given else "slip", at=turn.at, about=about)
        drafts = (turn.draft(lesson, turn.heard, *(each.fact for each in ended)),)
    elif before and objection == "meant" and question_of(before) and answer.kind in ("answer", "unknown"):
        drafts = (_draft(turn, _meant(turn, before, answer, known), before, answer),)
    elif before and objection in ("rival", "wrong") and answer.intent in OBJECTING and not ended:
        drafts = disputed(turn, before, known)
        if before.intent != "recall" and not answer.sources:  # an answer with sources has already objected
            if not _tells_a_fact(outcome):
                return Outcome(concession(before), drafts)
            answer = answer.model_copy(update={"text": f"{answer.text} {concession(before).text}"})
    return outcome._replace(answer=answer, drafts=outcome.drafts + drafts)


def _facts(outcome: Outcome) -> list[FactLearned]:
    return [draft.payload for draft in outcome.drafts if isinstance(draft.payload, FactLearned)]


def _tells_a_fact(outcome: Outcome) -> bool:
    """ "It's Sydney" says nothing by itself, and is not worth keeping."""
    return any(fact.subject.lower() not in ("", "it", "that", "this", "you") for fact in _facts(outcome))


def _plain(thing: str) -> str:
    """ "Your locker code", but nothing with a name or a number, which may itself be corrected one day."""
    first, *rest = thing.split() or [""]
    is_plain = first.lower() in ("my", "our", "the") and all(word.islower() and word.isalpha() for word in rest)
    return turned(" ".join([first.lower(), *rest])) if is_plain else ""


def _meant(turn: Turn, before: Answer, answer: Answer, known: tuple[Learnt, ...]) -> LessonLearned:
    """A reading is taken again only if it fits the first words too: Austria must not come to mean Australia."""
    followed = next((each.said for each in known if each.id == before.focus.context.get(TAKEN)), None)
    about, mistaken = (followed.about, followed.mistaken) if followed else (_quoted(before), naming(before.focus))
    instead, meant = naming(answer.focus), _quoted(answer) if answer.focus.subjects else ""
    key = followed.key if followed else gist(question_of(before))
    lesson = LessonLearned(kind="meant", at=turn.at, about=about, key=key, meant=meant)
    if mistaken and instead and (followed or mistaken.entity != instead.entity):
        is_respelt = GUESSED in before.focus.context and fuzz.ratio(mistaken.words, instead.words) >= SPELT_ALIKE
        if is_respelt or set(mistaken.words.split()) <= set(instead.words.split()):
            return lesson.model_copy(update={"mistaken": mistaken, "instead": instead})
        meant = instead.words.title()
    elif meant and before.focus.subjects and covers(meant, about):
        return lesson
    else:
        meant = f"“{meant}”" if meant else _plain(question_of(answer))
    return lesson.model_copy(update={"kind": "misread", "meant": meant})
