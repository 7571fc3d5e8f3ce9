"""Curiosity's side of a conversation: list the gaps, ask about one, and take the answer."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from max3.actors.curiosity.contexts import CONJECTURE, DECLINED, PENDING
from max3.actors.curiosity.hearing import LEANINGS, intent_of, told, waves_off
from max3.actors.curiosity.manager import Curiosity
from max3.actors.curiosity.report import CONJECTURES, Gaps, Lead
from max3.actors.curiosity.wording import DATA, REPLIES
from max3.actors.knowledge.answering.reply import GUESSED
from max3.actors.manager import Runtime, peer
from max3.actors.memory.facts.requests.routing import PENDING as UNCONFIRMED
from max3.actors.memory.facts.wording import REFERENTS
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.parts.talk import Talk
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer, Focus
from max3.events.curiosity import GapAnswered
from max3.events.household import GUEST
from max3.language import lexicon
from max3.language.clauses.filling import outright, subject_of, wanted_by
from max3.language.clauses.nouns import is_someone
from max3.language.clauses.referents import Referents
from max3.language.clauses.requests import consent
from max3.language.clauses.tokens import bare, tokens
from max3.language.phrasing import day, listed
from max3.language.topics import gist
from max3.language.words import words_of

INTENT, ANSWERED = "curiosity", "curiosity.answer"
MOST_NAMED = 3
PASSING = frozenset(DATA["words"]["passing"].split())
# What the usual handling makes of words that may be an answer. Any other intent is a request that was understood.
OPEN_TO_DOUBT = {"unknown", "unclear", "description", "definition", "nearest", "statement", "musing", "noted"}
OPEN_TO_DOUBT |= {"yes", "no", "doubt"}


class Wonders:
    def __init__(self, runtime: Runtime, talk: Talk) -> None:
        self._curiosity, self._memory = peer(runtime, Curiosity), peer(runtime, Memory)
        self._talk = talk

    def gaps(self, member: str | None, names: dict[str, str], now: datetime, count: int, more: int = 0) -> Gaps:
        """`member` is an ID, or None for a guest or a name that is no member's."""
        leads, conjectures = self._curiosity.leads(member, now)
        reader = Turn("", "", member or GUEST, "", now, None, False, names)
        shown = list(islice(self._open(reader, leads), count))
        rest = leads[leads.index(shown[-1]) + 1 :] if shown and len(shown) == count else []
        unlisted = list(self._open(reader, [lead for lead in rest if lead.gap.kind in CONJECTURES]))
        shown, unlisted = shown + unlisted[:more], unlisted[more:]
        counts = {"open": sum(lead.gap.kind in CONJECTURES for lead in shown), "unlisted": len(unlisted)}
        return Gaps(gaps=[lead.gap for lead in shown], conjectures=conjectures.model_copy(update=counts))

    def _open(self, reader: Turn, leads: list[Lead]) -> Iterator[Lead]:
        """A gap is closed if asking would now get an answer, however that came about. A guess is none."""
        for lead in leads:
            turn = reader._replace(text=f"{outright(lead.asked)}?", last=None, topic=None)
            if lead.gap.private and lead.gap.kind != "thin_topic":
                found: Answer | None = self._talk.look_up(turn)
            else:  # the world's own answer is what is in doubt
                found = None if turn.is_guest else self._memory.answer(turn).answer
            if not found or found.kind != "answer" or found.intent == "nearest" or GUESSED in found.focus.context:
                yield lead

    def respond(self, turn: Turn) -> Outcome | None:
        """To "what are you curious about?", and to "skip" or "what else?" after it."""
        intent, asked = intent_of(turn.text), _pending(turn)
        is_more = intent == "another" and turn.last is not None and turn.last.intent == INTENT
        if intent == "curious" or is_more:
            return Outcome(self._ask(turn, asked if is_more else None))
        return Outcome(_declined(turn, asked)) if asked and intent in ("decline", "dismiss", "unsure") else None

    def _ask(self, turn: Turn, passed_over: str | None) -> Answer:
        leads, _ = self._curiosity.leads(None if turn.is_guest else turn.member, turn.at)
        context = {DECLINED: gist(passed_over)} if passed_over else {}
        fresh = [lead for lead in leads if not lead.is_declined and lead.key != context.get(DECLINED)]
        worthwhile = [lead for lead in fresh if not lead.gap.private or PASSING.isdisjoint(words_of(lead.asked))]
        top = list(islice(self._open(turn, worthwhile), 1 if passed_over else MOST_NAMED))
        if not top:
            text = REPLIES["nothing_else" if passed_over else "nothing_to_ask" if leads else "nothing"]
            return Answer(text=text, kind="answer", intent=INTENT, confidence=1.0, focus=Focus(context=context))
        first, labels = top[0], list(dict.fromkeys(lead.label for lead in top))
        sentences = [REPLIES["naming"].format(things=listed(labels))] if labels[1:] or turn.is_guest else []
        if not turn.is_guest:  # whose answer could not be kept
            sentences += [first.gap.reason, first.gap.question]
            context |= _awaiting(first)
        evidence = (
            REPLIES["evidence"].format(day=day(lead.turn.retrieved_at.astimezone(turn.tzinfo)), thing=lead.label)
            if lead.turn
            else lead.gap.reason
            for lead in top
        )
        return Answer(
            text=" ".join(sentences),
            kind="answer" if turn.is_guest else "question",
            intent=INTENT,
            confidence=1.0,
            sources=tuple(lead.turn for lead in top if lead.turn),  # so that it is erased along with them
            chain=tuple(evidence),
            focus=Focus(context=context),
        )

    def heard(self, turn: Turn, usual: Outcome) -> Outcome:
        """If the turn answers MAX's question, that outcome. If not, the `usual` one."""
        if not (asked := _pending(turn)) or not turn.last or not _may_be_an_answer(turn, asked, usual.answer):
            return usual
        conjecture, intent = turn.last.focus.context.get(CONJECTURE), usual.answer.intent
        if not (found := told(asked, turn.text, intent == "statement", conjecture == "transfer")):
            if intent == "yes":  # to a question that wants more
                again = REPLIES["go_on"].format(question=turn.last.text.rpartition(". ")[2])
                return Outcome(turn.last.model_copy(update={"text": again}))
            is_declined = intent == "no" or intent_of(turn.text) in ("no", *LEANINGS) or waves_off(turn.text)
            return Outcome(_declined(turn, asked)) if is_declined else usual
        kept = self._talk.keep(turn._replace(last=None, topic=None), found.statement)
        if not kept.drafts:
            return usual
        closed = turn.draft(GapAnswered(key=gist(asked), proved=found.is_so if conjecture and found.is_sure else None))
        thanks = {"text": f"{REPLIES['thanks']} {kept.answer.text}", "intent": ANSWERED}
        return Outcome(kept.answer.model_copy(update=thanks), (*kept.drafts, closed))

    def forgetting(self, turn: Turn, outcome: Outcome) -> Outcome:
        """To forget something is also to forget having asked about it."""
        if not outcome.forget or outcome.forget.everything or outcome.answer.intent != "forget":
            return outcome
        confirmed = turn.last.focus.context.get(UNCONFIRMED) if turn.last and consent(turn.text) else None
        asked, answer = self._curiosity.about(turn.member, confirmed or turn.text), outcome.answer
        if asked.ids and answer.kind == "unknown":
            answer = answer.model_copy(update={"text": REPLIES["only_asked"], "kind": "ack", "confidence": 1.0})
        ids, traces = outcome.forget.ids + asked.ids, outcome.forget.traces + asked.traces
        return outcome._replace(answer=answer, forget=outcome.forget._replace(ids=ids, traces=traces))


def _awaiting(lead: Lead) -> dict[str, str]:
    referents = Referents()
    referents.mention(tokens(subject_of(lead.asked) if lead.gap.kind == "unanswered" else lead.gap.subject))
    conjecture = {CONJECTURE: lead.gap.kind} if lead.gap.kind in CONJECTURES else {}
    return {PENDING: lead.asked, REFERENTS: referents.saved(), **conjecture}


def _pending(turn: Turn) -> str | None:
    is_open = turn.last and turn.last.intent in (INTENT, "repeat", "provenance")
    return turn.last.focus.context.get(PENDING) if turn.last and is_open else None


def _may_be_an_answer(turn: Turn, asked: str, usual: Answer) -> bool:
    """ "Water" and "hold the red button" read as orders, and "my brother" as a question about him."""
    words, wants = bare(tokens(turn.text)), wanted_by(asked)
    if intent_of(turn.text) in LEANINGS:
        return True
    if usual.intent == "order":
        return wants == "how" or (len(words) == 1 and lexicon.is_at_times(words[0].key, "noun"))
    return usual.intent in OPEN_TO_DOUBT or (usual.intent == "recall" and wants == "who" and is_someone(words))


def _declined(turn: Turn, asked: str) -> Answer:
    sources = turn.last.sources[:1] if turn.last else ()
    focus = Focus(context={DECLINED: gist(asked)})
    return Answer(text=REPLIES["declined"], kind="ack", intent=INTENT, confidence=1.0, sources=sources, focus=focus)
