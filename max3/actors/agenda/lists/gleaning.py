"""A request that names a household list but fits no template is read or asked about, and never guessed at."""

from max3.actors.agenda.lists import editing, keeping
from max3.actors.agenda.lists.naming import GRAMMAR, SHOPPING, TO_DO
from max3.actors.agenda.lists.request import Request
from max3.actors.agenda.lists.shelf import Shelf
from max3.actors.turn import Outcome, Turn
from max3.language.acts import act_of
from max3.language.templates import Said

ADDING, REMOVING, MAKING, BEYOND = (
    frozenset(GRAMMAR.data["words"][name].split()) for name in ("adding", "removing", "making", "beyond")
)


def glean(shelf: Shelf, turn: Turn, said: Said) -> Outcome | None:
    if "LIST" not in said.words or not BEYOND.isdisjoint(said.words):
        return None
    at, words = said.words.index("LIST"), set(said.words)
    request = Request(shelf, turn, {"list": (mention := said.typed(at, at + 1))})
    sheet, act, mention = request.sheet, act_of(turn.text).name, mention.lower()
    is_known = request.name and (sheet.names or sheet.name in (SHOPPING, TO_DO)) and not mention.startswith("a list")
    is_new = not MAKING.isdisjoint(words) and mention.startswith("a ")
    if "list" not in mention or not (is_known or is_new or mention.startswith(("my ", "our ")) or not request.name):
        return None
    is_told = act == "statement" or (act == "unclear" and not words.isdisjoint(("is", "was")))
    is_wanted = not is_told or not words.isdisjoint(("need", "needs", "want", "should", "can", "add", "remove"))
    is_joining = "put" in words and not words.isdisjoint(("me", "us"))  # "put me on the guest list"
    if act not in ("statement", "question", "order", "unclear") or not is_wanted or is_joining:
        return None
    is_asking = said.words[0] in ("did", "have", "is", "are", "do", "does", "has")
    if not is_asking and not REMOVING.isdisjoint(words):
        request.say("what_to_remove", sheet)
        return request.outcome("remove", "question", sheet, awaits="gone")
    if not is_asking and not ADDING.isdisjoint(words):
        return editing.ask_what(request)
    if not is_asking and is_new:
        request.say("what_name")
        return request.outcome("create", "question", awaits="name")
    return keeping.read(request) if not is_told and (is_known or mention.startswith(("my ", "our "))) else None
