"""Share a fact with the household or one member, and take that back."""

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.view import View
from max3.actors.memory.facts.wording import REPLIES
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import CARRIED, Answer
from max3.events.household import HOUSEHOLD
from max3.events.memory import FactLearned
from max3.events.privacy import Shared, Unshared
from max3.language.clauses.tokens import Phrase, content
from max3.language.phrasing import listed

SHARE, UNSHARE = "share", "unshare"
MOST_MEANT = 5  # facts; after "stop sharing everything", a "forget that" must not take them all
ADDED = "added"  # in a reply's context: those with whom it has just been shared


def _who(audience: tuple[str, ...] | set[str], view: View) -> str:
    names = [view.names[member].title() for member in sorted(audience) if member in view.names]
    return "the household" if HOUSEHOLD in audience else listed(names) if names else "nobody"


def still_meant(facts: list[Fact], view: View) -> dict[str, str]:
    """The context by which "that" means them after a reply that cites none."""
    own = [fact.id for fact in facts if fact.owner == view.reader]
    return {CARRIED: " ".join(own)} if 0 < len(own) <= MOST_MEANT else {}


def share(
    turn: Turn,
    view: View,
    facts: list[Fact],
    audience: tuple[str, ...],
    words: Phrase,
    is_confirmed: bool,
    is_sure: bool = True,
) -> Outcome:
    """It says what it shared, so that a wrong guess is seen at once. Several unrelated things need a yes first."""
    own = [fact for fact in facts if fact.owner == view.reader and view.holds(fact)]
    if not own:
        reason = "not_yours" if any(map(view.holds, facts)) else "nothing_to_share"
        return Outcome(wording.reply(reason, "refusal", SHARE))
    own += _names_asked_by(words, own, view)
    shown = wording.distinct(own, view)
    fields = {"who": _who(audience, view), "facts": "; ".join(wording.clause(fact, view) for fact in shown)}
    cited = {"sources": wording.answer(shown, view, most=len(shown)).sources}
    if not is_confirmed and (not is_sure or _are_unrelated(shown)):
        return Outcome(wording.reply("confirm_share", "question", SHARE, None, **fields).model_copy(update=cited))
    drafts = tuple(turn.draft(Shared(ids=tuple(fact.id for fact in own), audience=each)) for each in audience)
    context = {ADDED: " ".join(each for each in audience if not all(each in view.audience(fact) for fact in own))}
    return Outcome(wording.reply("shared", "ack", SHARE, context, **fields).model_copy(update=cited), drafts)


def _names_asked_by(words: Phrase, facts: list[Fact], view: View) -> list[Fact]:
    """To share "Zoë's address" when the fact says "my sister" is to share that my sister is Zoë."""
    owners = ((fact.subject[:cut], fact.seq) for fact in facts for cut in range(2, len(fact.subject) + 1))
    names = dict.fromkeys(filter(None, (view.name_of(owner, seq=seq) for owner, seq in owners)))
    return [name for name in names if name not in facts and set(content(words)) & set(content(name.object))]


def _are_unrelated(facts: list[Fact]) -> bool:
    matters = {(fact.about, fact.said.slot) for fact in facts if fact.said.slot != "name"}
    return len(matters) > 1 and len({fact.turn for fact in facts}) > 1


def share_as_told(turn: Turn, view: View, told: Outcome, audience: tuple[str, ...]) -> Outcome:
    """A statement's facts have no IDs yet, so they are shared by their turn."""
    facts = [draft.payload for draft in told.drafts if isinstance(draft.payload, FactLearned)]
    if not facts:
        return told
    drafts = tuple(turn.draft(Shared(ids=(turn.id,), audience=each)) for each in audience)
    text = REPLIES["kept_and_shared"].format(who=_who(audience, view))
    return Outcome(told.answer.model_copy(update={"text": text, "intent": SHARE}), told.drafts + drafts)


def unshare(turn: Turn, view: View, facts: list[Fact], audience: tuple[str, ...]) -> Outcome:
    """From one member, of what the whole household has: the others keep it, each by name."""
    tellings = {told.id: told for fact in facts if fact.owner == view.reader for told in view.tellings(fact)}
    shared = [fact for fact in tellings.values() if view.audience(fact)]
    if facts and not tellings:
        return Outcome(wording.reply("not_yours", "refusal", UNSHARE))
    if not shared:
        return Outcome(wording.reply("already_private", "ack", UNSHARE, still_meant(facts, view)))
    ids = tuple(fact.id for fact in shared)
    if not audience or HOUSEHOLD in audience:
        return Outcome(_unshared("anyone", shared, view), (turn.draft(Unshared(ids=ids)),))
    common = tuple(fact.id for fact in shared if HOUSEHOLD in view.audience(fact))
    others = sorted(view.names.keys() - {*audience, view.reader}) if common else []
    changes = [
        *(Unshared(ids=ids, audience=each) for each in (*audience, HOUSEHOLD)),
        *(Shared(ids=common, audience=each) for each in others),
    ]
    return Outcome(_unshared(_who(audience, view), shared, view), tuple(map(turn.draft, changes)))


def _unshared(who: str, facts: list[Fact], view: View) -> Answer:
    return wording.reply("unshared", "ack", UNSHARE, still_meant(facts, view), who=who)


def take_back(turn: Turn, view: View, facts: list[Fact]) -> Outcome:
    """The share that was just made, and no earlier one."""
    if not (added := tuple(turn.topic.focus.context.get(ADDED, "").split() if turn.topic else ())):
        return unshare(turn, view, facts, ())
    ids = tuple(told.id for fact in facts for told in view.tellings(fact))
    drafts = tuple(turn.draft(Unshared(ids=ids, audience=each)) for each in added)
    return Outcome(_unshared(_who(added, view), facts, view), drafts)


def review(view: View, facts: list[Fact], audience: tuple[str, ...], is_particular: bool) -> Outcome:
    shared = [
        fact for fact in facts if (seen := view.audience(fact)) and (not audience or seen & {*audience, HOUSEHOLD})
    ]
    if not shared:
        return Outcome(wording.reply("already_private" if is_particular else "nothing_shared", "answer", "shares"))
    shown = wording.distinct(shared, view)
    text = " ".join(
        REPLIES["shared"].format(who=_who(view.audience(fact), view), facts=wording.clause(fact, view))
        for fact in shown
    )
    return Outcome(wording.answer(shown, view, most=len(shown)).model_copy(update={"text": text, "intent": "shares"}))
