"""Carry out a request about memory itself, if the turn is one."""

from max3.actors.memory.facts import finding, forgetting, reviewing, sharing, wording
from max3.actors.memory.facts.forgetting import Documents
from max3.actors.memory.facts.ledger import Fact
from max3.actors.memory.facts.telling import tell
from max3.actors.memory.facts.view import View
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.events.conversation import Answer, Focus
from max3.events.household import HOUSEHOLD
from max3.language.clauses.moods import mood
from max3.language.clauses import KIND
from max3.language.clauses.requests import Request, cues, requests
from max3.language.clauses.voice import turned
from max3.language.clauses.follow_ups import LEADS
from max3.actors.memory.facts.alluding import allusion
from max3.language.clauses.statements import claims
from max3.language.clauses.tokens import Phrase, after, keys, tokens, trimmed, written
from max3.language.clauses.verbs import find_verb
from max3.language.meaning import Nearness
from max3.language.words import Words

PENDING = "pending"  # in a reply's context: the request that a yes would confirm
REVIEWED = "reviewed"  # and what was asked of a day
YES = frozenset("yes yeah yep yup sure ok okay confirm confirmed absolutely definitely correct do go please y".split())
NO = frozenset("no nope nah not never cancel stop leave keep wait".split())
AGREEING = YES | frozenset("i am it that them all ahead forget delete erase on , . thanks certain everything 's right fine is positive share of course".split())


class Commands:
    def __init__(self, turn: Turn, view: View, nearness: Nearness, documents: Documents) -> None:
        self.turn, self.view, self.nearness, self.documents = turn, view, nearness, documents
        self.is_confirmed = False

    def run(self) -> Outcome | None:
        text, last = self.turn.text, self.turn.last
        if last and (pending := last.focus.context.get(PENDING)):
            said = set(keys(tokens(text)))
            if said & NO and len(said) < 8:
                return Outcome(wording.reply("kept_after_all" if last.intent == "forget" else "not_shared_after_all", "ack", "no"))
            if said and said <= AGREEING and (said & YES or "forget" in said):
                text, self.is_confirmed = pending, True
        fallback = None
        for request in requests(text, self._is_member):
            if outcome := self._carry_out(request):
                return self._pending(outcome, text) if outcome.answer.kind == "question" else outcome
            fallback = fallback or self._nothing_found(request)
        return self._alluded(text) or self._again() or fallback

    def _alluded(self, text: str) -> Outcome | None:
        turn, view = self.turn, self.view
        if not (found := allusion(text, view, self._is_member)):
            return self._shared_in_passing(text)
        facts = self._meant(found.words)
        own, audience = [fact for fact in facts if fact.owner == view.reader], sharing.audience_of(found.audience, view)
        outcome = None
        if found.intent == "unshare":
            facts = [*own, *finding.mentioning(found.words, view)] if found.words else own
            outcome = sharing.unshare(turn, view, facts, audience) if any(map(view.audience, facts)) else None
        elif found.intent == "share":
            outcome = self._shared_in_passing(text)
            if not outcome and own and audience:
                outcome = sharing.share(turn, view, own, audience, found.words, self.is_confirmed, found.is_sure)
        elif own and not (found.is_sure or self.is_confirmed or found.intent == "forget_all"):
            outcome = Outcome(wording.reply("confirm_guess", "question", "forget", what=turned(written(own[0].bearer))))
        elif own:
            intent = found.intent if found.words else "forget_that"
            outcome = self._carry_out(Request(intent, {"x": found.words}))
        return self._pending(outcome, text) if outcome and outcome.answer.kind == "question" else outcome

    def _shared_in_passing(self, text: str) -> Outcome | None:
        """ "Put this where everyone can see it: the code is 1234"."""
        words = tokens(text)
        for cut in (n for n, word in enumerate(words) if word.key in (",", ".", "that")):
            lead = cues(written(words[:cut]), self._is_member) if cut else None
            if lead and lead.intent == "share" and (audience := sharing.audience_of(lead.audience, self.view)):
                return self._share_new(words[cut + 1 :], audience)
        return None

    def _again(self) -> Outcome | None:
        """ "And on Wednesday?" asks the same of another day."""
        intent = self.turn.topic.focus.context.get(REVIEWED) if self.turn.topic else None
        rest = after(trimmed(tokens(self.turn.text)), LEADS) if intent else ()
        return self._carry_out(Request(intent, {"rest": rest})) if intent and rest else None

    def _is_member(self, words: Words) -> bool:
        return bool(sharing.member_named(words, self.view))

    def _pending(self, outcome: Outcome, text: str) -> Outcome:
        context = {**(self.turn.topic.focus.context if self.turn.topic else {}), PENDING: text}
        focus = outcome.answer.focus.model_copy(update={"context": context})
        return Outcome(outcome.answer.model_copy(update={"focus": focus}))

    def _nothing_found(self, request: Request) -> Outcome | None:
        """A request to forget may itself hold the secret, so it goes even if nothing else does."""
        if request.intent in ("forget", "forget_all") and not {"remove", "delete"} & set(keys(tokens(self.turn.text))) - {""} or request.intent == "forget_all":
            return Outcome(wording.reply("nothing_to_forget", "unknown", "forget"), forget=Forgetting())
        return Outcome(wording.reply("nothing_to_undo", "unknown", "undo")) if request.intent == "undo" else None

    def _meant(self, words: Phrase) -> list[Fact]:
        if finding.is_deictic(words):
            return finding.just_now(self.turn, self.view)
        return finding.described(words, self.view, self.nearness) or finding.mentioning(words, self.view)

    def _carry_out(self, request: Request) -> Outcome | None:
        turn, view, raw, rest = self.turn, self.view, request.slots.get("x", ()), request.slots.get("rest", ())
        words = raw if finding.is_deictic(raw) else finding.normal(raw, turn)
        audience = sharing.audience_of(request.slots["who"], view) if "who" in request.slots else ()
        if "who" in request.slots and not audience:
            return None
        match request.intent:
            case "tell":
                return self._tell(rest) if self._is_statement(rest) else None
            case "undo" if turn.topic and turn.topic.intent == sharing.SHARE:
                return sharing.unshare(turn, view, finding.just_now(turn, view), ())
            case "undo":
                return forgetting.undo(turn, view)
            case "forget_me":
                return forgetting.forget_member(self.is_confirmed)
            case "forget_that":
                return forgetting.forget_last(turn, view, not {"last", "said", "told"}.isdisjoint(keys(tokens(turn.text))))
            case "forget_all":
                return forgetting.forget_all(words, view, self.documents, self.is_confirmed)
            case "forget":
                return forgetting.forget(words, view, self.nearness, self.documents, self.is_confirmed)
            case "unshare":
                return self._unshare(words, audience)
            case "share_new":
                return self._share_new(rest, audience)
            case "share" if "stranger" in request.slots:
                return Outcome(wording.reply("no_such_member", "refusal", "share"))
            case "share":
                return self._share(words, audience or (HOUSEHOLD,))
            case "shares":
                facts = self._meant(words) if words else view.own
                return sharing.review(view, facts, audience, bool(words)) if facts or not words else None
            case "change":
                return self._change(words, rest)
        answer = self._review(request.intent, words, rest)
        if answer and request.intent in ("told_on", "recap", "briefing"):
            answer = answer.model_copy(update={"focus": Focus(context=answer.focus.context | {REVIEWED: request.intent})})
        return Outcome(answer) if answer else None

    def _review(self, intent: str, words: Phrase, rest: Phrase) -> Answer | None:
        view = self.view
        match intent:
            case "everything":
                return reviewing.everything(view)
            case "last_told":
                return reviewing.last_told(view)
            case "when_told":
                return reviewing.when_told(finding.mentioning(words, view) or self._meant(words), view)
            case "about":
                return reviewing.about(words, view)
            case "told_on":
                return reviewing.told_on(rest, view)
            case "recap" if period := reviewing.period_of(rest, view, "past"):
                return reviewing.happening(period, view)
            case "briefing" if period := reviewing.period_of(rest, view):
                found = reviewing.happening(period, view) or wording.reply("nothing_on", "unknown", intent)
                focus = Focus(context={"today": "yes"} if period.start <= view.now < period.end else {})
                return found.model_copy(update={"intent": intent, "focus": focus})
        return None

    def _is_statement(self, words: Phrase) -> bool:
        return mood(written(words)).name == "statement" and bool(find_verb(trimmed(words)) or not written(words).isascii())

    def _share_new(self, words: Phrase, audience: tuple[str, ...]) -> Outcome | None:
        if not self._is_statement(words):
            return None
        return sharing.share_as_told(self.turn, self.view, self._tell(words), audience or (HOUSEHOLD,))

    def _tell(self, words: Phrase) -> Outcome:
        referents, text = wording.referents_of(self.turn), written(words)
        return tell(self.turn, self.view, text, claims(text, self.turn.now, referents), referents)

    def _share(self, words: Phrase, audience: tuple[str, ...]) -> Outcome | None:
        facts = self.view.own if keys(words) == ("everything",) else self._meant(words)
        if not facts and (told := self._share_new(words[keys(words[:1]) == ("that",) :], audience)):
            return told
        is_asked = "share" in keys(tokens(self.turn.text)) or self.is_confirmed
        return sharing.share(self.turn, self.view, facts, audience, words, self.is_confirmed) if facts or is_asked else None

    def _unshare(self, words: Phrase, audience: tuple[str, ...]) -> Outcome | None:
        """Too much is safer than too little, so it takes whatever mentions the words too."""
        is_all = keys(words) in (("everything",), ("anything",), ("things",), ("stuff",))
        facts = self.view.own if is_all else self._meant(words)
        if not is_all and not any(map(self.view.audience, facts)) and not finding.is_deictic(words):
            facts += finding.mentioning(words, self.view)
        is_news = self._is_statement(words[keys(words[:1]) in (("that",), ("but",)) :]) and not facts
        is_asked = not {"share", "sharing", "unshare"}.isdisjoint(keys(tokens(self.turn.text)))
        if not facts and is_asked and not is_news and not finding.is_deictic(words):
            return Outcome(wording.reply("nothing_to_unshare", "unknown", sharing.UNSHARE))
        return sharing.unshare(self.turn, self.view, facts, audience) if (facts or finding.is_deictic(words)) and not is_news else None

    def _change(self, words: Phrase, value: Phrase) -> Outcome | None:
        """ "Change my pin to 1234" is about what MAX holds only if it holds a pin."""
        facts = [fact for fact in self._meant(words) if fact.owner == self.view.reader and self.view.holds(fact)]
        if len(wording.distinct(facts, self.view)) != 1 or facts[0].said.slot in ("", "state") or words[0].key not in KIND.possessives | {"the"} and "'s" not in keys(words):
            return None
        referents, said = wording.referents_of(self.turn), facts[0].said
        text = f"{said.subject} {said.relation} {written(value)}" if not said.about else f"{written(words)} is {written(value)}"
        found = [claim._replace(is_change=True) for claim in claims(text, self.turn.now, referents)]
        return tell(self.turn, self.view, text, found, referents)
