"""What a request to share or unshare covers. In doubt, sharing asks first and unsharing takes more."""

from itertools import groupby, pairwise

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.requests import audiences
from max3.actors.memory.facts.requests.finding import Errand, mentioning
from max3.actors.memory.facts.telling.keeping import tell
from max3.actors.turn import Outcome
from max3.events.household import HOUSEHOLD
from max3.language.clauses import AUXILIARIES, KIND, WH
from max3.language.clauses.dating import dated
from max3.language.clauses.moods import is_statement
from max3.language.clauses.requests import CHATTER, REFUSING, Cue, Request, cues, excepted, is_everyone, resolve
from max3.language.clauses.tokens import Phrase, after, content, key_at, keys, tokens, trimmed, written

EVERYTHING = (("everything",), ("anything",), ("things",), ("stuff",))
NOBODY_LEFT = Outcome(wording.reply("nobody_left", "refusal", audiences.SHARE))


def carry_out(errand: Errand, request: Request) -> Outcome | None:
    who, words = request.slots.get("who", ()), errand.normal(request.slots.get("x", ()))
    audience = _audience(errand, who)
    if "stranger" in request.slots:
        has_member = any(errand.is_member((key,)) for key in keys(request.slots["stranger"]))
        return None if has_member else Outcome(wording.reply("no_such_member", "refusal", audiences.SHARE))
    match request.intent:
        case "unshare":
            return _unshare(errand, words, audience)
        case "share_new":
            return _share_new(errand, request.slots["rest"], audience)
        case "share":
            outcome = _share(errand, request.slots.get("x", ()), audience)
            again = {wording.AGAIN: "share", "who": written(who)}
            return outcome and outcome._replace(answer=wording.with_context(outcome.answer, again))
    facts = errand.meant(words) if "x" in request.slots else errand.view.own
    return audiences.review(errand.view, facts, audience, bool(request.slots.get("x"))) if facts or not words else None


def follow(errand: Errand, cue: Cue) -> Outcome | None:
    """A request that fits no template goes by the words that it shares with the speaker's facts."""
    if cue.intent == "share" and (outcome := _shared_in_passing(errand)):
        return outcome
    words, is_sure = errand.alluded_to(cue.words)
    facts, audience = errand.meant(words) if words or is_sure else [], _audience(errand, cue.audience)
    own = [fact for fact in facts if fact.owner == errand.view.reader]
    if cue.intent == "unshare":
        own += mentioning(words, errand.view) if words else []
        is_meant = any(map(errand.view.audience, own)) or (own and is_sure)
        return audiences.unshare(errand.turn, errand.view, own, audience) if is_meant else None
    if own and audience:
        return _give(errand, own, audience, words, is_sure and _is_firm(errand, (), own))
    is_personal = cue.audience or errand.has_any("my", "our", "that", "this", "it")  # unlike "share a joke"
    if errand.has_any("share") and is_personal and keys(tokens(errand.text))[0] != "i":
        return Outcome(wording.reply("nothing_to_share", "refusal", audiences.SHARE))
    return None


def undo(errand: Errand) -> Outcome | None:
    is_after_sharing = errand.turn.topic and errand.turn.topic.intent == audiences.SHARE
    return audiences.take_back(errand.turn, errand.view, errand.just_now()) if is_after_sharing else None


def regretted(errand: Errand) -> Outcome | None:
    """A refusal that names no fact, straight after a sharing: "no wait", "wrong person, I meant Cleo"."""
    last = errand.turn.last
    if not last or (last.intent, last.kind) != (audiences.SHARE, "ack") or not errand.has_any(*REFUSING):
        return None
    rest = set(content(trimmed(tokens(errand.text)))) - CHATTER - REFUSING - {"person"}
    is_bare = all(errand.is_member((key,)) for key in rest) and not errand.has_any(*WH, "forget", "keep", "know")
    return undo(errand) if is_bare and "?" not in errand.text else None


def _audience(errand: Errand, words: Phrase) -> tuple[str, ...]:
    """Members' IDs, or HOUSEHOLD. Named members come first: "Ben can know, but not everyone"."""
    if is_everyone(words) and excepted(written(words), errand.is_member) != []:
        return (HOUSEHOLD,)  # `_allowed` takes out the rest
    names = (tuple(name) for is_name, name in groupby(keys(words), lambda key: key not in ("and", ",")) if is_name)
    members = tuple(dict.fromkeys(filter(None, map(errand.view.member_named, names))))
    return members or ((HOUSEHOLD,) if is_everyone(words) else ())


def _share_new(errand: Errand, words: Phrase, audience: tuple[str, ...]) -> Outcome | None:
    words = after(words, [("that",)])
    is_cut_short = key_at(words, len(words) - 1) in AUXILIARIES | KIND.subjects | {"not", "never", "to", "nobody", "if"}
    if is_cut_short or resolve(errand.text, words) != "firm" or not is_statement(words):
        return None
    if not (allowed := _allowed(errand, audience or (HOUSEHOLD,))):
        return NOBODY_LEFT
    return audiences.share_as_told(errand.turn, errand.view, tell(errand.turn, errand.view, written(words)), allowed)


def _shared_in_passing(errand: Errand) -> Outcome | None:
    """ "Put this where everyone can see it: the code is 1234"."""
    words = tokens(errand.text)
    for cut in (n for n, word in enumerate(words) if n and word.key in (",", ".", "that")):
        lead = cues(written(words[:cut]), errand.is_member)
        if lead and lead.intent == "share" and (audience := _audience(errand, lead.audience)):
            return _share_new(errand, words[cut + 1 :], audience)
    return None


def _is_firm(errand: Errand, matter: Phrase, facts: list[Fact]) -> bool:
    """Ben may "have" a code, but to say that he can have my guitar is not to tell him about it."""
    is_handing = errand.has_any("have", "give", "send") or (errand.has_any("pass") and not errand.has_any("on"))
    is_a_gift = is_handing and not errand.has_any("access", "know", "see")
    are_codes = all(KIND.attributes.intersection(keys(fact.subject)) for fact in facts)
    return resolve(errand.text, matter) != "musing" and (are_codes or not is_a_gift)


def _share(errand: Errand, said: Phrase, audience: tuple[str, ...]) -> Outcome | None:
    """With no audience it is the household, unless a member is named after all in some way that was not foreseen."""
    words = errand.normal(said)
    if (not audience and "with" in keys(words)) or resolve(errand.text, said) == "against":
        return None
    audience = audience or (HOUSEHOLD,)
    facts = errand.view.own if keys(words) == EVERYTHING[0] else errand.meant(words)
    if not facts:
        return _share_new(errand, said, audience)
    return _give(errand, facts, audience, words, _is_firm(errand, said, facts))


def _give(errand: Errand, facts: list[Fact], audience: tuple[str, ...], words: Phrase, is_sure: bool) -> Outcome:
    if not (allowed := _allowed(errand, audience)):
        return Outcome(wording.with_context(NOBODY_LEFT.answer, audiences.still_meant(facts, errand.view)))
    is_sure = is_sure and not _is_for_later(errand, facts)
    outcome = audiences.share(errand.turn, errand.view, facts, allowed, words, errand.is_confirmed, is_sure)
    left_out = _left_out(errand) or _all_others(errand, allowed)
    if outcome.drafts and left_out:  # they may have had it already
        return outcome._replace(
            drafts=audiences.unshare(errand.turn, errand.view, facts, left_out).drafts + outcome.drafts
        )
    return outcome


def _left_out(errand: Errand) -> tuple[str, ...] | None:
    named = excepted(errand.text, errand.is_member)
    return None if named is None else tuple(filter(None, (errand.view.member_named(keys(name)) for name in named)))


def _all_others(errand: Errand, allowed: tuple[str, ...]) -> tuple[str, ...]:
    """Those from whom "only Ben should have it" takes it back."""
    said = keys(tokens(errand.text))
    is_only = any(key == "only" and errand.is_member((name,)) for key, name in pairwise(said))
    is_named = is_only and HOUSEHOLD not in allowed
    return tuple(sorted(errand.view.names.keys() - {*allowed, errand.view.reader})) if is_named else ()


def _allowed(errand: Errand, audience: tuple[str, ...]) -> tuple[str, ...]:
    """Every share passes through here, so that no reading of "everyone but Ben" can reach Ben."""
    view, left_out = errand.view, _left_out(errand)
    if not left_out:
        return () if left_out is None else audience
    wanted = sorted(view.names.keys() - {view.reader}) if HOUSEHOLD in audience else audience
    return tuple(member for member in wanted if member not in left_out)


def _is_for_later(errand: Errand, facts: list[Fact]) -> bool:
    """It names a time to come that is no part of what is shared. MAX can only share now."""
    time = dated(tokens(errand.text), errand.view.now, "future")
    told = {key for fact in facts for key in keys(tokens(fact.said.text))}
    is_dated = any(fact.said.when for fact in facts) and not errand.has_any("next", "after", "from")
    return bool(time.when and time.when.start > errand.view.now and not is_dated and set(content(time.said)) - told)


def _unshare(errand: Errand, words: Phrase, audience: tuple[str, ...]) -> Outcome | None:
    facts = errand.view.own if keys(words) in EVERYTHING else errand.meant(words)
    if words and not any(map(errand.view.audience, facts)):
        facts = [*facts, *mentioning(words, errand.view)]
    if facts or not words:
        return audiences.unshare(errand.turn, errand.view, facts, audience)
    is_asked = errand.has_any("share", "sharing", "unshare") and not is_statement(words)
    unclear = Outcome(wording.reply("nothing_to_unshare", "unknown", audiences.UNSHARE)) if is_asked else None
    facts = errand.meant(known) if (known := errand.alluded_to(words)[0]) else []
    is_shared = any(map(errand.view.audience, facts))
    return audiences.unshare(errand.turn, errand.view, facts, audience) if is_shared else unclear
