"""The agenda manager on its own, over a log that is a list. It is quick enough for hundreds of phrasings."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from max3.actors.agenda.manager import Agenda
from max3.actors.manager import Setup
from max3.actors.turn import Turn
from max3.config.home import Home
from max3.config.settings import Settings
from max3.events.envelope import Draft, Event, new_id
from max3.events.privacy import Erased

MONDAY = datetime(2027, 3, 1, 9, tzinfo=UTC)
NAMES = {"ANA": "ana", "BEN": "ben", "CLEO": "cleo"}


class Diary:
    def __init__(self, folder, now=MONDAY, zone="Europe/London"):
        self._setup = Setup(Home.locate(folder), Settings.model_construct(), new_id(), None)
        self.agenda, self.now, self.zone = Agenda(self._setup, None), now, zone
        self.log, self._last = [], {}

    def wait(self, **length):
        self.now += timedelta(**length)

    def say(self, text, user="ana"):
        """The reply's fields, which are None if the turn is not the agenda's, and the `notice` before it."""
        member, last = user if user == "guest" else user.upper(), self._last.get(user)
        turn = Turn(new_id(), new_id(), member, text, self.now, self.zone, True, NAMES, last, last)
        notice, reply = self.agenda.respond(turn)
        for outcome in filter(None, (notice, reply)):
            erased = [Draft(Erased(ids=outcome.forget.ids), turn.id, owner=member)] if outcome.forget else []
            for draft in (*outcome.drafts, *erased):
                envelope = (len(self.log), new_id(), turn.id, None, "", 0, draft.owner, None, None)
                self.log.append(Event(*envelope, draft.payload))
                self.agenda.fold(self.log[-1])
        answer = self._last[user] = reply and reply.answer
        fields = {name: getattr(answer, name, None) for name in ("text", "kind", "intent")}
        return SimpleNamespace(**fields, notice=notice and notice.answer.text)

    def replayed(self):
        erased = {id_ for event in self.log if isinstance(event.payload, Erased) for id_ in event.payload.ids}
        agenda = Agenda(self._setup, None)
        for event in self.log:
            if event.id not in erased:
                agenda.fold(event)
        return agenda
