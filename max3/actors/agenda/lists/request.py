"""One turn about lists: which list it means, and the reply and events that it has come to so far."""

from collections.abc import Iterable, Sequence

from max3.actors.agenda.lists.naming import GRAMMAR, SHOPPING, name_in
from max3.actors.agenda.lists.shelf import Change, Entry, Sheet, Shelf
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.events.conversation import Answer, Focus, Kind
from max3.events.envelope import new_id
from max3.events.household import HOUSEHOLD
from max3.events.registry import Payload
from max3.language.phrasing import listed

REPLIES: dict[str, str] = GRAMMAR.data["replies"]
MOST_UNDONE = 10  # turns: further back than anyone remembers what they said
LONGEST_READ = 200  # items: a list is read whole, unlike the answer to a question


def context_of(answer: Answer | None) -> dict[str, str]:
    return answer.focus.context if answer and answer.intent.startswith("list.") else {}


class Request:
    def __init__(self, shelf: Shelf, turn: Turn, slots: dict[str, str]) -> None:
        self.shelf, self.turn, self.slots = shelf, turn, slots
        self.context = context_of(turn.topic)
        self.name = name_in(slots.get("list", ""))
        self.undoable = self.context.get("undoable", "").split()  # the turns of this talk that changed a list
        self.payloads: list[Payload] = []
        self._lines: list[str] = []
        self._cited: list[Entry] = []

    @property
    def sheet(self) -> Sheet:
        """The list that is named; else the one being talked about; else shopping, or the only one there is."""
        if self.name:
            return self.called(self.name)
        sheets = self.shelf.sheets
        if current := sheets.get(self.context.get("list", "")):
            return current
        if name := self.context.get("unmade"):
            return self.called(name)
        return next(iter(sheets.values())) if len(sheets) == 1 and "list" in self.slots else self.called(SHOPPING)

    @property
    def last_change(self) -> Change:
        return self.shelf.changes.get(self.context.get("turn", ""), Change([], []))

    def called(self, name: str) -> Sheet:
        return self.shelf.named(name) or Sheet(new_id(), name)

    def candidates(self) -> list[Sheet]:
        """Where to look for an item, likeliest first."""
        first = self.sheet
        return [first, *(other for other in self.shelf.sheets.values() if other.key != first.key and not self.name)]

    def say(self, reply: str, sheet: Sheet | None = None, items: Sequence[Entry | str] = (), **fields: object) -> None:
        texts = [item if isinstance(item, str) else item.text for item in items]
        joiner = "or" if reply in ("which_item", "absent") else "and"
        spoken = listed(texts, LONGEST_READ, joiner) if texts else ""
        if texts[1:] and any(" and " in text for text in texts):
            spoken = "; ".join(texts)
        self._lines.append(REPLIES[reply].format(list=sheet and sheet.name, items=spoken, **fields))
        self.cite([*(item for item in items if isinstance(item, Entry)), *(sheet.names[-1:] if sheet else ())])

    def cite(self, entries: Iterable[Entry]) -> None:
        self._cited += entries

    def outcome(
        self, intent: str, kind: Kind, sheet: Sheet | None = None, forget: Forgetting | None = None, **context: str
    ) -> Outcome:
        if sheet and (sheet.names or self.payloads):
            context["list"] = sheet.key
        elif sheet and kind != "unknown":
            context["unmade"] = sheet.name
        undoable = [*self.undoable, *[self.turn.id] * bool(self.payloads)][-MOST_UNDONE:]
        answer = Answer(
            text=" ".join(self._lines),
            kind=kind,
            intent=f"list.{intent}",
            confidence=float(kind in ("ack", "answer")),
            sources=tuple(entry.citation for entry in dict.fromkeys(self._cited)),
            focus=Focus(context={"turn": self.turn.id, "undoable": " ".join(undoable)} | context),
        )
        return Outcome(answer, tuple(self.turn.draft(payload, owner=HOUSEHOLD) for payload in self.payloads), forget)
