"""Carry out a request about memory itself, if the turn is one."""

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.familiar import familiar
from max3.actors.memory.facts.requests import audiences, forgetting, guessing, reviewing, sharing
from max3.actors.memory.facts.requests.correcting import change
from max3.actors.memory.facts.requests.finding import Errand
from max3.actors.memory.facts.telling.keeping import tell
from max3.actors.turn import Outcome
from max3.events.conversation import CARRIED
from max3.language.clauses import PHRASES
from max3.language.clauses.moods import is_statement
from max3.language.clauses.requests import Request, consent, cues, may_be_a_deed, requests
from max3.language.clauses.tokens import after, tokens, trimmed, written
from max3.language.phrasing import listed
from max3.language.soundalikes import respelt

PENDING = "pending"  # in a reply's context: the request that a yes would confirm


def run(errand: Errand) -> Outcome | None:
    turn = errand.turn
    if turn.last and (pending := turn.last.focus.context.get(PENDING)):
        match consent(turn.text):
            case True if guessed := turn.last.focus.context.get(guessing.GUESSED):
                return guessing.accepted(errand._replace(text=pending), guessed)
            case True:
                errand = errand._replace(text=pending, is_confirmed=True)
            case False:
                phrase = "kept_after_all" if turn.last.intent == "forget" else "not_shared_after_all"
                return Outcome(wording.reply(phrase, "ack", "no"))
    outcome = _by_template(errand) or _by_cue(errand) or sharing.regretted(errand) or _again(errand)
    if turn.is_aloud and outcome and outcome.answer.intent == forgetting.INTENT and not errand.is_confirmed:
        errand, outcome = _by_sound(errand) or (errand, outcome)
    if outcome and _is_rash(errand, outcome):
        named = next((found.slots["x"] for found in requests(errand.text, errand.is_member) if "x" in found.slots), ())
        outcome = forgetting.question(named)
    if outcome and outcome.answer.kind == "unknown":
        return _by_meaning(errand, outcome.answer.intent) or outcome
    if not outcome or outcome.answer.kind != "question":
        return outcome
    asking = outcome.answer
    if turn.topic:  # so that "that" still means what it did
        carried = {CARRIED: "" if asking.sources else " ".join(turn.topic.rests_on)}
        asking = wording.with_context(asking, turn.topic.focus.context | carried | {guessing.GUESSED: ""})
    return Outcome(wording.with_context(asking, {PENDING: errand.text}))


def _is_rash(errand: Errand, outcome: Outcome) -> bool:
    erases = (outcome.answer.intent, outcome.answer.kind) == (forgetting.INTENT, "ack")
    return erases and not errand.is_confirmed and may_be_a_deed(errand.text)


def _by_template(errand: Errand) -> Outcome | None:
    return next(filter(None, (_carry_out(errand, found) for found in requests(errand.text, errand.is_member))), None)


def _by_meaning(errand: Errand, intent: str) -> Outcome | None:
    if intent == forgetting.INTENT and (offered := guessing.offer(errand)):
        return Outcome(wording.with_context(offered.answer, {PENDING: errand.text}))
    return guessing.unshared(errand) if intent == audiences.UNSHARE else None


def _by_sound(errand: Errand) -> tuple[Errand, Outcome] | None:
    """A name to forget may have been misheard. The one that sounds like it is said back, and goes only with a yes."""
    guess = errand._replace(text=respelt(errand.text, familiar(errand.view, errand.text), loosely=True))
    heard, guessed = tokens(errand.text), tokens(guess.text)
    names = [word.text for word in guessed if word not in heard]
    if not names or any(errand.others(word.text) for word in heard if word not in guessed):
        return None
    found = _by_template(guess) or _by_cue(guess)
    if not found or found.answer.intent != forgetting.INTENT or found.answer.kind not in ("ack", "question"):
        return None
    return guess, Outcome(wording.reply("confirm_name", "question", forgetting.INTENT, name=listed(names)))


def _carry_out(errand: Errand, request: Request) -> Outcome | None:
    rest = request.slots.get("rest", ())
    match request.intent:
        case "tell":
            return tell(errand.turn, errand.view, written(rest)) if is_statement(rest) else None
        case "change":
            return change(errand, request.slots["x"], rest)
        case "undo":
            return sharing.undo(errand) or forgetting.undo(errand)
        case "forget_me" | "forget_that" | "forget_all" | "forget":
            return forgetting.carry_out(errand, request)
        case "unshare" | "share_new" | "share" | "shares":
            return sharing.carry_out(errand, request)
    answer = reviewing.review(errand, request)
    return Outcome(answer) if answer else None


def _by_cue(errand: Errand) -> Outcome | None:
    """To miss a request to forget or unshare would leave a secret out, and might keep the request itself as a fact."""
    cue = cues(errand.text, errand.is_member)
    if cue and cue.intent == "undo":
        return _carry_out(errand, Request(cue.intent, {}))
    if cue and cue.intent.startswith("forget"):
        return forgetting.follow(errand, cue)
    return sharing.follow(errand, cue) if cue else None


def _again(errand: Errand) -> Outcome | None:
    """The last request, for something else: "and on Wednesday?", "and the gate code too"."""
    context = errand.turn.last.focus.context if errand.turn.last else {}
    words = tokens(errand.text) if wording.AGAIN in context else ()
    if not (rest := after(trimmed(words), PHRASES.leads)):
        return None
    if context[wording.AGAIN] != "share":
        return _carry_out(errand, Request(context[wording.AGAIN], {"rest": rest}))
    is_more = words[0].key == "and" and words[-1].key in ("too", "well") and not is_statement(rest)
    return _carry_out(errand, Request("share", {"x": rest, "who": tokens(context["who"])})) if is_more else None
