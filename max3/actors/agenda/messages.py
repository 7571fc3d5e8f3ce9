"""Leaving a message for another member, hearing one, and taking one back."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from max3.actors.agenda import wording
from max3.actors.agenda.desk import ASKED, IDS, TURN, Desk
from max3.actors.agenda.hearing import MEMBER, TEMPLATES, WORDS, Heard
from max3.actors.agenda.mailbox import Message
from max3.actors.agenda.planning import plan
from max3.actors.agenda.wishes import chosen_times, combined
from max3.actors.agenda.wording import say
from max3.actors.turn import Forgetting, Outcome
from max3.events.agenda import MessageDelivered, MessageLeft, MessageWithdrawn
from max3.language.patterns import Match
from max3.language.phrasing import listed
from max3.language.words import CLASS, FUNCTION_WORDS, terms, words_of

MOST_READ = 5
FRESH = timedelta(days=2)  # for so long, a message to everyone is also news to a member who has just joined
LONGEST_NAMING = 6  # words, as in "the code for the garden shed"
_ABOUT_MESSAGES = frozenset(terms(tuple(WORDS["about_messages"] | WORDS["all"] | WORDS["everyone"])))


def leave(desk: Desk, heard: Heard, match: Match) -> Outcome | None:
    manner, places = match.name.split(".")[2], heard.places(match, "text")
    names = desk.turn.names
    to = [heard.members[n] for n in heard.places(match, "to") if n in heard.members]
    is_for_all = not WORDS["everyone"].isdisjoint(match.slots.get("to", "").split())
    if manner == "tell" and places and "that" not in match.slots and _names_a_memory(heard, places):
        return None
    if not places and WORDS["about_messages"].isdisjoint(set(heard.words) - {"know"}):
        return None  # "let Ben know that" shares what was just said
    if "stranger" in match.slots:
        if match.slots["stranger"].split()[-1] in FUNCTION_WORDS | WORDS["not_people"] | {MEMBER} or not places:
            return None
        return desk.reply("message.leave", "refusal", say("no_member"))
    if places and _holds_something_back(heard, places):
        return desk.reply("message.leave", "refusal", say("held_back"))
    if is_for_all:
        left_out = to if WORDS["excepting"].intersection(match.slots["to"].split()) else []
        to, is_for_all = [member for member in names if member not in (desk.turn.member, *left_out)], not left_out
        if left_out and not to:
            return desk.reply("message.leave", "refusal", say("nobody_left"))
    if to == [desk.turn.member]:
        return desk.reply("message.leave", "refusal", say("to_yourself"))
    times = chosen_times(heard, places, is_task=True) if manner == "remind_to" else []
    times = times or [time for time in heard.times if time.places[-1] not in places]
    found = plan(combined(times)[0], desk.turn.now) if times else None
    if times and (isinstance(found, str) or (found and found.repeat)):
        if found != "ask_time":
            return desk.reply("message.leave", "refusal", say("message_time"))
        found = None
    left = MessageLeft(
        sender=names.get(desk.turn.member, ""),
        to=tuple(dict.fromkeys(member for member in to if member != desk.turn.member)),
        everyone=is_for_all,
        text=heard.said(places),
        manner=manner,
        due=found.due if found and not isinstance(found, str) else desk.turn.at,
        at=desk.turn.at,
        zone=desk.turn.zone,
        pretend=desk.turn.is_pretend,
    )
    if not left.text:
        return desk.reply(
            "message.leave", "question", say("ask_message"), asked={ASKED: "ask_message", "request": heard.text}
        )
    when = f", from {wording.bare_when(left.due, desk.turn.now)}" if left.due > left.at else ""
    text = say("message_left", names=_recipients(desk, left), when=when)
    return desk.reply("message.leave", "ack", text, drafts=[desk.turn.draft(left)])


def _holds_something_back(heard: Heard, places: range) -> bool:
    """A message goes word for word, so an aside such as "don't mention the lawyer" would go with it."""
    return next(TEMPLATES.find("asides", ["^", *(heard.tokens[n].word for n in places)]), None) is not None


def _names_a_memory(heard: Heard, places: range) -> bool:
    """ "Tell Ben my wifi password" names something to share, where "tell Ben my train's late" says something."""
    words = [heard.tokens[n].word for n in places]
    if words[0] in CLASS.wh | WORDS["sharing"] and (words[0] not in ("that", "this") or len(words) == 1):
        return True
    if words[0] not in ("my", "our", "the") or len(words) > LONGEST_NAMING or heard.times:
        return False
    said = words_of(heard.said(places))
    is_inflected = any(word.endswith("ed") for word in said[2:]) or said[-1].endswith("ing")
    has_verb = any(
        word.endswith("s") and after in FUNCTION_WORDS - {"for", "of", "to"} for word, after in pairwise(said[2:])
    )
    return not (is_inflected or has_verb or (CLASS.auxiliaries | WORDS["predicates"]).intersection(said[1:]))


def _recipients(desk: Desk, left: MessageLeft, members: Sequence[str] | None = None) -> str:
    if left.everyone and members is None:
        return "everyone"
    return listed([desk.turn.names.get(member, "someone").title() for member in members or left.to])


def received(desk: Desk) -> list[Message]:
    turn = desk.turn
    return [m for m in desk.messages if m.is_for(turn.member) and (m.left.due <= turn.at or m.left.due == m.left.at)]


def read(desk: Desk, heard: Heard, match: Match) -> Outcome | None:
    turn, senders = desk.turn, set(heard.members.values())
    found = [message for message in received(desk) if not senders or message.owner in senders]
    if "known" in match.name and not found:
        return None
    new = [
        message
        for message in found
        if turn.member not in message.heard_by
        and (turn.member in message.left.to or abs(turn.at - message.left.at) < FRESH)
    ]
    if not found:
        return desk.reply("message.read", "answer", say("no_messages"))
    if new:
        return passing_on(desk, new)
    is_again = senders or not WORDS["again"].isdisjoint(token.word for token in heard.tokens)
    lately = [message for message in found if abs(turn.at - message.left.due) < FRESH] or found[-1:] * bool(is_again)
    lines = [wording.passed_on(message.left, turn.now) for message in lately[-MOST_READ:]]
    text = " ".join(lines if is_again else [say("no_new_messages"), *lines])
    return desk.reply("message.read", "answer", text, lately[-MOST_READ:])


def passing_on(desk: Desk, messages: Sequence[Message]) -> Outcome:
    turn = desk.turn
    unheard = [m for m in messages if turn.member not in m.heard_by and m.id not in desk.arriving]
    drafts = [turn.draft(MessageDelivered(id=m.id)) for m in unheard if m.left.pretend or not turn.is_pretend]
    text = " ".join(wording.passed_on(message.left, turn.now) for message in messages)
    return desk.reply("message.read", "answer", text, messages, drafts)


def answering(desk: Desk, messages: Sequence[Message]) -> Outcome | None:
    """The latest message that holds all that a question asks about."""
    words = words_of(desk.turn.text)
    wanted = set(terms(words)) - _ABOUT_MESSAGES if {"he", "she", "they"}.isdisjoint(words) else set()
    found = [message for message in messages if wanted and wanted <= set(terms(words_of(message.left.text)))]
    return passing_on(desk, found[-1:]) if found else None


def manage(desk: Desk, heard: Heard, match: Match) -> Outcome | None:
    """The sender's own: whether it arrived, taking it back, and forgetting it."""
    action, turn = match.name.split(".")[1], desk.turn
    to, intent = set(heard.members.values()), f"message.{action}"
    sent = [m for m in desk.messages if m.owner == turn.member and (not to or to.intersection(m.left.to))]
    if "focus" in match.name:
        sent = [
            message for message in sent if message.turn == desk.context.get(TURN) or message.id == desk.context.get(IDS)
        ]
    if action == "withdraw" and "known" in match.name:  # "don't tell Ben" may be about something else
        sent = [message for message in sent if not message.heard_by]
    places = [n for n in heard.places(match, "target") if n not in heard.members]
    wanted = set(terms(words_of(heard.said(places)))) - _ABOUT_MESSAGES
    sent = [
        m for m in sent if wanted <= set(terms(words_of(m.left.text))) and (action == "forget" or not m.is_withdrawn)
    ]
    if not sent:
        may_be_a_memory = "focus" in match.name or "known" in match.name or {"note", "last"}.intersection(heard.words)
        return None if may_be_a_memory else desk.reply(intent, "unknown", say("none_sent"))
    is_all = "messages" in heard.words or not WORDS["all"].isdisjoint(heard.words)
    sent = sent if is_all else sent[-1:]
    if action == "forget":
        forget = Forgetting(tuple(m.id for m in sent), traces=tuple(m.left.text for m in sent))
        return desk.reply(intent, "ack", say("forgotten"), forget=forget)
    if action == "status":
        return desk.reply(intent, "answer", " ".join(_status(desk, m) for m in sent[-MOST_READ:]), sent[-MOST_READ:])
    heard_by = sorted({member for message in sent for member in message.heard_by})
    text = say("withdrawn_late", names=_recipients(desk, sent[0].left, heard_by)) if heard_by else say("withdrawn")
    return desk.reply(intent, "ack", text, drafts=[turn.draft(MessageWithdrawn(id=message.id)) for message in sent])


def _status(desk: Desk, message: Message) -> str:
    waiting = [member for member in message.left.to if member not in message.heard_by]
    if waiting or not message.heard_by:
        return say("not_delivered", names=_recipients(desk, message.left, waiting or None), text=message.left.text)
    return say("delivered", names=_recipients(desk, message.left), text=message.left.text)
