"""Talk about what is on a member's mind, for one turn."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from max3.actors.memory.attention.threads import Mind, Moment, Thread, retellings, strength
from max3.actors.turn import Outcome, Turn
from max3.events.attention import ThreadClosed, ThreadRaised
from max3.events.conversation import Answer, Citation, Focus, Kind
from max3.language.phrasing import sentence
from max3.language.salience import GRAMMAR, KINDS, topic_of
from max3.language.templates import Said
from max3.language.times import find_when, say_when

WORDING: dict[str, str] = GRAMMAR.data["wording"]
BRIEFED, RECALLED = 3, 5  # the threads in a briefing, and the episodes in an answer
WORTH_RAISING = 0.1  # salience, halved for each time that it has been brought up
OVERNIGHT = timedelta(hours=6)  # midnight alone doesn't make it another day
JUST_TOLD = timedelta(minutes=10)


class Musing:
    def __init__(
        self,
        turn: Turn,
        mind: Mind,
        threads: Callable[[], list[Thread]],
        episodes: Callable[[], list[Moment]],
        recaps: Callable[[], list[list[Moment]]],
    ) -> None:
        self._turn, self._mind, self._threads, self._episodes = turn, mind, threads, episodes
        self._recaps = recaps
        self._context = turn.last.focus.context if turn.last else {}

    def respond(self) -> Outcome | None:
        for intent, slots in GRAMMAR.readings(Said.of(self._turn.text)):
            if outcome := self._reply(intent, slots):
                return outcome
        if "which_thread" in self._context and len(named := self._named(self._turn.text)) == 1:
            return self._close(named, self._context["which_thread"])
        return None

    def _reply(self, intent: str, slots: dict[str, str]) -> Outcome | None:
        wording = "dropped" if intent.startswith("drop") else "closed"
        match intent:
            case "open":
                return Outcome(self._listing())
            case "recap":
                return Outcome(self._recap())
            case "stood_out":
                return self._stood_out(slots.get("when", ""))
            case "close_named" | "drop_named":
                return self._close(self._named(slots["what"]), wording)
            case "close" | "drop":
                return self._close(
                    self._just_raised() or self._just_told() or self._threads() * (intent == "close"), wording
                )
            case "still_open":
                return Outcome(self._say(WORDING[intent], "ack")) if self._just_raised() else None
            case "agreed":  # a yes closes it only if the question was "Is that sorted?"
                return self._close([t for t in self._just_raised() if self._context.get("asked") == "problem"], wording)
        return self._close(self._just_raised(), wording)

    def _just_raised(self) -> list[Thread]:
        meant = self._context.get("thread")
        return [thread for thread in self._threads() if thread.latest.id == meant] if meant else []

    def _just_told(self) -> list[Thread]:
        last = next(reversed(self._mind.moments.values()), None)
        is_recent = last and abs(self._turn.at - last.said.at) <= JUST_TOLD
        return [thread for thread in self._threads() if is_recent and thread.latest is last]

    def _named(self, words: str) -> list[Thread]:
        topic = topic_of(words) - topic_of("one thing problem issue business")
        return [t for t in self._threads() if topic and any(topic <= moment.gist.topic for moment in t.tellings)]

    def _close(self, threads: list[Thread], wording: str) -> Outcome | None:
        if len(threads) > 1:
            moments = [thread.latest for thread in threads[:RECALLED]]
            return Outcome(self._say(WORDING["which"], "question", moments, which_thread=wording))
        if not threads:
            return None
        closed = ThreadClosed(statements=tuple(moment.id for moment in threads[0].tellings), at=self._turn.at)
        return Outcome(self._say(WORDING[wording], "ack"), (self._turn.draft(closed),))

    def _listing(self) -> Answer:
        if not (moments := [thread.latest for thread in self._threads()]):
            return self._say(WORDING["nothing_open"], "answer")
        count = "one thing" if len(moments) == 1 else f"{len(moments)} things"
        return self._say(WORDING["open"].format(count=count), "answer", moments)

    def briefing(self) -> Answer | None:
        """What has a date is in the briefing of its own day already."""
        threads = [t for t in self._threads() if t.salience >= WORTH_RAISING and not t.latest.due][:BRIEFED]
        return self._say(WORDING["briefing"], "answer", [thread.latest for thread in threads]) if threads else None

    def bring_up(self) -> Outcome | None:
        turn, raised = self._turn, self._mind.raised
        if any(
            r.at.astimezone(turn.tzinfo).date() == turn.now.date() or abs(turn.at - r.at) < OVERNIGHT for r in raised
        ):
            return None

        def urge(thread: Thread) -> float:
            """Once its date has come, there is something new to ask."""
            due, ids = thread.latest.due, {moment.id for moment in thread.tellings}
            since = due[0] if due and due[0] <= turn.at else thread.latest.said.at
            return thread.salience * 0.5 ** sum(r.statement in ids and since <= r.at <= turn.at for r in raised)

        thread = max(self._threads(), key=urge, default=None)
        if thread is None or urge(thread) < WORTH_RAISING:
            return None
        moment = thread.latest
        asked = moment.gist.kind if not moment.due else "behind" if moment.due[1] <= turn.at else "ahead"
        question = {"behind": WORDING["behind"], "ahead": ""}.get(asked, KINDS[moment.gist.kind]["ask"])
        answer = self._say("", "ack", [moment], asked=asked)
        answer = answer.model_copy(update={"text": f"{answer.text} {question}".strip()})
        return Outcome(answer, (turn.draft(ThreadRaised(statement=moment.id, at=turn.at)),))

    def _recap(self) -> Answer:
        if not (past := [run for run in self._recaps() if run[0].said.at <= self._turn.at]):
            return self._say(WORDING["nothing_to_recap"], "unknown")
        weightiest = sorted(past[-1], key=lambda moment: -moment.gist.salience)[:RECALLED]
        return self._say(WORDING["recap"], "answer", sorted(weightiest, key=lambda moment: moment.seq))

    def _stood_out(self, words: str) -> Outcome | None:
        when = find_when(words, self._turn.now, "past")
        if not when and topic_of(words) - topic_of("lately recently far life"):
            return None  # "the highlights of Rome"
        moments = [moment for moment in self._episodes() if moment.said.at <= self._turn.at]
        if when:
            moments = [m for m in moments if any(when.start <= at < when.end for at in (m.said.at, *(m.due or ())[:1]))]
        best = [tellings[0] for tellings in sorted(retellings(moments), key=strength, reverse=True)[:RECALLED]]
        then = f" {say_when(when.start, when.grain, self._turn.now)}" if when else ""
        if not best:
            return Outcome(self._say(WORDING["nothing_stood_out"].format(then=then), "unknown"))
        return Outcome(
            self._say(WORDING["stood_out"].format(then=then), "answer", sorted(best, key=lambda m: m.said.at))
        )

    def _say(self, lead: str, kind: Kind, moments: Sequence[Moment] = (), **context: str) -> Answer:
        lines = [self._line(moment) for moment in moments]
        return Answer(
            text=" ".join(filter(None, (lead, *lines))),
            kind=kind,
            intent="threads",
            confidence=min((moment.said.confidence for moment in moments), default=1.0),
            sources=tuple(Citation(source="you", retrieved_at=m.kept_at, event_id=m.id) for m in moments),
            chain=tuple(lines),
            focus=Focus(context=context | ({"thread": moments[0].id} if len(moments) == 1 else {})),
        )

    def _line(self, moment: Moment) -> str:
        """With the day that it was told, without which its "tomorrow" would mislead."""
        said, now = moment.said, self._turn.now
        told = said.at.astimezone(now.tzinfo)
        day = {0: "earlier today", 1: "yesterday"}.get((now.date() - told.date()).days) or say_when(told, "day", now)
        line = sentence(f"{day} you told me “{said.text.rstrip('.')}”")
        if not said.about or not moment.due or said.about.end <= now:
            return line
        when = say_when(said.about.start, said.about.grain, now).replace(say_when(now, "day", now), "today")
        return f"{line} {WORDING['ahead'].format(when=when)}"
