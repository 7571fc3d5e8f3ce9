"""What a request to forget covers, and whether to ask first. Nothing that is forgotten can be had back."""

from collections.abc import Sequence

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.requests.finding import Errand, mentioning
from max3.actors.memory.facts.requests.traces import codes_in, everywhere, value_of, with_versions
from max3.actors.reports import Held
from max3.actors.turn import Forgetting, Outcome
from max3.events.conversation import Answer
from max3.events.memory import FactReinstated
from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND, WH
from max3.language.clauses.dating import dated
from max3.language.clauses.nouns import is_being, is_me, is_someone
from max3.language.clauses.requests import SHRUGGING, Cue, Request
from max3.language.clauses.tokens import Phrase, after, content, keys, tokens, written
from max3.language.clauses.voice import turned
from max3.language.meaning import roots
from max3.language.numbers import in_digits

INTENT = "forget"
MOST_UNASKED = 2  # separate things that may go without a yes
EVERYTHING = ("everything", "anything", "all", "whole", "entire", "every", "whatever")
OF_MEMORY = ("forget", "unremember", "remember", "memory", "erase", "said", "told", "mentioned")
CONFIDED = ("morality", "feeling", "musing", "emergency")  # intents


def is_unkept(reply: Answer) -> bool:
    """Whether it replied to something that was told, but of which no fact was kept."""
    return reply.intent.startswith(CONFIDED) or bool(reply.focus.offer)


def undo(errand: Errand) -> Outcome:
    """The last statement is erased, and what it replaced holds again."""
    turn, view = errand.turn, errand.view
    told = turn.topic.focus.context.get(wording.TOLD, "") if turn.topic else ""
    if not (facts := view.of_turn(told)):
        return Outcome(wording.reply("nothing_to_undo", "unknown", "undo"))
    drafts = tuple(turn.draft(FactReinstated(fact=fact.id)) for fact in view.ended_by(told))
    return Outcome(wording.reply("undone", "ack", "undo"), drafts, Forgetting(tuple(fact.id for fact in facts)))


def carry_out(errand: Errand, request: Request) -> Outcome | None:
    said = request.slots.get("x", ())
    words = errand.normal(after(said, [("anything", "about"), ("everything", "about")]))
    if request.intent == "forget_me":
        return _member(errand)
    if not words:
        return _last(errand)
    is_bare = len(content(words)) < 3 and CLOSED.isdisjoint(keys(words[1:])) and words[0].key not in WH
    is_person = is_bare and (is_someone(words) or bool(errand.view.descriptions(words)))
    is_one_role = words[0].key == "my" and len(wording.distinct(mentioning(words, errand.view), errand.view)) == 1
    if request.intent == "forget_all" or said[0].key in EVERYTHING or (is_person and not is_one_role):
        known, is_sure = errand.alluded_to(words)  # "all your memories of Jo"
        if outcome := _all_about(errand, words) or (_all_about(errand, known) if known and is_sure else None):
            return outcome
    facts = errand.meant(words)
    is_a_guess = facts and all(_is_a_leap(errand, words, fact) for fact in facts)
    return _nothing(errand) if is_a_guess else _some(errand, facts, words)


def _is_a_leap(errand: Errand, words: Phrase, fact: Fact) -> bool:
    """From "my marriage" to "my wife likes tea": the request has no word of it, and names nobody."""
    said = {root for key in (*content(fact.subject), *fact.predicate) for root in roots(key)}
    is_anothers = is_someone(fact.subject) and not is_me(fact.subject) and fact.said.slot != "name"
    names_someone = any(map(is_being, content(words))) or bool(errand.view.descriptions(words))
    return is_anothers and not names_someone and all(said.isdisjoint(roots(key)) for key in content(words))


def follow(errand: Errand, cue: Cue) -> Outcome | None:
    """A request that fits no template goes by the words that it shares with the speaker's facts."""
    time = dated(cue.words, errand.view.now, "past")
    words, is_sure = errand.alluded_to(time.rest)
    if cue.intent == "forget_hinted":
        return _hinted(errand, cue, words, is_sure)
    if not words and time.when and errand.has_any("said", "told", "mentioned"):
        facts = [fact for fact in errand.view.own if time.when.start <= fact.said.at < time.when.end]
        return _confirmed(errand, facts) if facts else _nothing(errand)
    if not words and time.when and time.when.end > errand.view.now and not errand.has_any("forget", "that", "this"):
        return None  # "delete everything for tomorrow" is about the calendar
    if not words and is_sure and errand.has_any(*EVERYTHING, "myself") and not errand.has_any("that", "this"):
        return _member(errand)
    if not words and (is_sure or cue.words[-1].key in ("it", "that")) and errand.has_any("that", "this", "it", "just"):
        return _last(errand)
    facts = [fact for fact in errand.meant(words) if fact.owner == errand.view.reader] if words else []
    if facts and (cue.intent == "forget_all" or errand.has_any("everything", "all")):
        return _all_about(errand, words)
    is_a_secret = all(KIND.attributes.intersection(keys(fact.subject)) for fact in facts)  # nobody bins a password
    if facts and not errand.is_confirmed and not (is_sure and (cue.intent == "forget" or is_a_secret)):
        return _asking(cue, words)
    if facts:
        return _some(errand, facts, words)
    is_a_subject = cue.intent != "forget_perhaps" and errand.has_any("stuff", "bit", "part", "business", "thing")
    return _nothing(errand) if errand.has_any(*OF_MEMORY) or is_a_subject else None


def _hinted(errand: Errand, cue: Cue, words: Phrase, is_sure: bool) -> Outcome | None:
    """It always asks, and a yes takes only what was asked about: "shred it all" is never "forget me"."""
    is_that = is_sure and errand.has_any("that", "this", "it")
    facts = [fact for fact in errand.meant(words) if fact.owner == errand.view.reader] if words or is_that else []
    if not facts:
        return _nothing(errand) if errand.has_any("what", "your") and errand.has_any(*OF_MEMORY) else None
    return _some(errand, facts, words) if errand.is_confirmed else _asking(cue, words)


def _asking(cue: Cue, words: Phrase) -> Outcome:
    """With the small words put back between those that were known: "row with Tom"."""
    if words and words[0] in cue.words and words[-1] in cue.words:
        span = cue.words[cue.words.index(words[0]) : cue.words.index(words[-1]) + 1]
        words = span if content(span) == content(words) else words
    return question(words)


def question(words: Phrase) -> Outcome:
    """In the member's own words, since the fact may be a secret."""
    return Outcome(wording.reply("confirm_guess", "question", INTENT, what=turned(written(words)) or "that"))


def _nothing(errand: Errand) -> Outcome:
    """The request may itself hold the secret, so it goes even though nothing else does."""
    return Outcome(wording.reply("nothing_to_forget", "unknown", INTENT), forget=Forgetting(secrets=_codes(errand)))


def _codes(errand: Errand) -> tuple[str, ...]:
    return tuple(codes_in(tokens(in_digits(errand.text))))


def _member(errand: Errand) -> Outcome:
    if errand.is_confirmed:
        return Outcome(wording.reply("forgotten_you", "ack", INTENT), forget=Forgetting(everything=True))
    return Outcome(wording.reply("confirm_forget_me", "question", INTENT))


def _last(errand: Errand) -> Outcome:
    """ "That" is the last turn, if there was one lately. "The last thing I told you" can be of any age."""
    view, topic, facts = errand.view, errand.turn.topic, errand.just_now()
    if not facts and errand.has_any("last", "said", "told") and not (topic and is_unkept(topic)):
        facts = view.last_told()
    if len({fact.turn for fact in wording.distinct(facts, view)}) > 1:
        return _confirmed(errand, facts)  # after a list, "that" is a lot
    is_a_shrug = topic and topic.kind == "answer" and SHRUGGING.issuperset(keys(tokens(errand.text)))
    if facts and is_a_shrug and not errand.is_confirmed:
        return Outcome(wording.reply("confirm_idiom", "question", INTENT))
    if facts:
        return erase(errand, facts)
    if topic and (heard := topic.focus.context.get(wording.HEARD)):
        return Outcome(wording.reply("forgotten", "ack", INTENT), forget=Forgetting((heard,)))
    return _nothing(errand)


def _some(errand: Errand, facts: list[Fact], words: Phrase) -> Outcome | None:
    own = with_versions([fact for fact in facts if fact.owner == errand.view.reader], errand.view, keys(words))
    others = () if own else errand.others(written(words))  # with a fact, those that hold its value go
    if not own and not others:
        return Outcome(wording.reply("not_yours", "refusal", INTENT)) if facts else None
    things = len({(fact.about, fact.said.slot or fact.said.verb) for fact in own}) + len(others)
    most = 1 if errand.has_any(*EVERYTHING) else MOST_UNASKED
    return _confirmed(errand, own, others) if things > most else erase(errand, own, others)


def _all_about(errand: Errand, words: Phrase) -> Outcome | None:
    own = [fact for fact in mentioning(words, errand.view) if fact.owner == errand.view.reader]
    others = errand.others(written(words))
    if len(words) == 1 and words[0].text.istitle() and lexicon.is_common(words[0].key):  # Bill is not the gas bill
        others = [held for held in others if words[0].text in held.text]
    return _confirmed(errand, own, others, words) if own or others else None


def _confirmed(errand: Errand, facts: list[Fact], others: Sequence[Held] = (), about: Phrase = ()) -> Outcome:
    if errand.is_confirmed:
        return erase(errand, facts, others, about)
    count = len(wording.distinct(facts, errand.view)) + len(others)
    things, them = ("1 thing", "it") if count == 1 else (f"{count:,} things", "them")
    return Outcome(wording.reply("confirm_forget", "question", INTENT, count=things, them=them))


def erase(errand: Errand, facts: list[Fact], others: Sequence[Held] = (), about: Phrase = ()) -> Outcome:
    count = len({(fact.about, fact.said.slot or fact.gist) for fact in facts}) + len(others)
    reply = wording.reply("forgotten_several" if count > 1 else "forgotten", "ack", INTENT, count=count)
    forget = everywhere(facts, errand.view, others, about)
    sentences = [reply.text, *[wording.say("files_stay")] * any(held.source for held in others)]
    values = {written(value_of(fact)) for fact in facts} - {*forget.secrets}
    if left := {held.id for value in values for held in errand.others(value)} - {*forget.ids}:
        sentences.append(wording.say("still_mentioned", count=len(left), mention="mention" + "s" * (len(left) == 1)))
    reply = reply.model_copy(update={"text": " ".join(sentences)})
    return Outcome(reply, forget=forget._replace(secrets=forget.secrets + (_codes(errand) if others else ())))
