"""The time, here and elsewhere. Questions about days go on to `dates.py`."""

from datetime import UTC, datetime, timedelta

from max3.actors.skills.reckoning.dates import GRAMMAR, REPLIES, Dates, full_day, when_in
from max3.actors.skills.reckoning.replies import context_of, reply
from max3.actors.skills.reckoning.zones import Place, place_called
from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.language.phrasing import with_the
from max3.language.templates import Reading, Said
from max3.language.times import find_when, say_duration
from max3.language.words import CLASS, FUNCTION_WORDS

HERE = ("here", "my time", "our time", "local time", "my time zone", "my timezone")
CLOCK_WORDS = frozenset({"am", "pm", "noon", "midnight", "midday", "oclock", "past", "morning", "afternoon", "evening"})


def answer(turn: Turn, said: Said) -> Answer | None:
    context = context_of(turn, "clock", "date")
    for reading in GRAMMAR.readings(said):
        if reading.intent == "other":  # "and in Tokyo?", "what about Easter?"
            if "asked" not in context or not {"and", "about"}.intersection(said.words):
                continue
            reading = Reading(context["asked"], context | {context["slot"]: reading.slots["rest"], "follows": "yes"})
        try:
            if found := Clock(turn, reading, context).answer() or Dates(turn, said, reading, context).answer():
                return found
        except (OverflowError, ValueError):  # how datetime says that a year is out of its range
            return reply("date", REPLIES["out_of_range"], "refusal")
    return None


class Clock:
    def __init__(self, turn: Turn, reading: Reading, context: dict[str, str]) -> None:
        self.turn, self.now, self.context = turn, turn.now, context
        self.intent, self.slots = reading

    def answer(self) -> Answer | None:
        match self.intent:
            case "time" | "both":
                return self._say(REPLIES[self.intent].format(time=f"{self.now:%H:%M}", day=full_day(self.now)))
            case "time_at" if when := when_in(self.slots["when"], self.now):
                is_shift = when.grain == "minute" and {"in", "ago", "from"} & set(Said.of(self.slots["when"]).words)
                text = REPLIES["time_at"].format(time=f"{when.start:%H:%M}", day=full_day(when.start))
                return self._say(text) if is_shift else None
            case "time_in" | "zone_time":
                return self._time_in(self.slots["place"])
            case "time_there" if "place" in self.context:
                return self._time_in(self.context["place"])
            case "convert":
                return self._convert()
            case "difference":
                return self._difference()
            case "own_zone":
                offset = f"{self.now:%z}"
                return self._say(
                    REPLIES["own_zone"].format(zone=self.turn.zone or "UTC", offset=f"{offset[:3]}:{offset[3:]}")
                )
        return None

    def _place(self, text: str | None) -> Place | None:
        if not text or text.lower() in HERE:
            return Place("", self.turn.tzinfo)
        words = Said.of(text).words
        is_personal = (CLASS.possessives | CLASS.auxiliaries).intersection(words) or words[0] in FUNCTION_WORDS - {
            "the",
            "us",
        }
        return None if is_personal else place_called(text, self.now)

    def _say(self, text: str, *places: Place, **context: str) -> Answer:
        notes = [REPLIES["other_zones"].format(place=with_the(place.region)) for place in places if place.region]
        return reply("clock", " ".join([text, *notes]), "answer", **({"asked": "time_in", "slot": "place"} | context))

    def _time_in(self, text: str) -> Answer | None:
        if not (place := self._place(text)):
            is_name = FUNCTION_WORDS.isdisjoint(Said.of(text).words) and not find_when(text, self.now)
            is_sure = (
                self.intent == "time_in" and "follows" not in self.slots and "time is it in" in self.turn.text.lower()
            )
            return reply("clock", REPLIES["no_place"], "unknown") if is_name and is_sure else None
        there = self.now.astimezone(place.zone)
        day = "" if there.date() == self.now.date() else f", on {there:%A}"
        template = REPLIES["time_in" if place.name else "time"]
        return self._say(template.format(time=f"{there:%H:%M}", place=with_the(place.name), day=day), place, place=text)

    def _convert(self) -> Answer | None:
        moment, origin = self.slots.get("when", ""), self.slots.get("source")
        if whole := self.slots.get("moment"):  # "3pm London time"
            words = Said.of(whole).words
            is_timed = any(word in CLOCK_WORDS or ":" in word or word[-2:] in ("am", "pm") for word in words)
            if not (is_timed and (found := find_when(whole, self.now)) and found.span[0] == 0):
                return None
            moment, origin = whole[: found.span[1]], whole[found.span[1] :].strip().removeprefix("in ")
            if not (origin or {"convert", "what", "whats", "when"}.intersection(Said.of(self.turn.text).words)):
                return None  # "3pm in London" may be an answer to something else
        if not (when_in(moment, self.now) or when_in(moment := f"at {moment}", self.now)):
            return None
        source, place = self._place(origin), self._place(self.slots.get("place"))
        when = source and when_in(moment, self.now.astimezone(source.zone))
        if not (source and place and when and when.grain == "minute" and (source.name or place.name)):
            return None
        start = when.start.astimezone(source.zone)
        there = start.astimezone(place.zone)
        day = {1: ", the next day", -1: ", the day before"}.get((there.date() - start.date()).days, "")
        names = {
            role: f"in {with_the(p.name)}" if p.name else "here" for role, p in (("source", source), ("place", place))
        }
        text = REPLIES["convert"].format(source_time=f"{start:%H:%M}", time=f"{there:%H:%M}", day=day, **names)
        return self._say(text, source, place, asked="convert", when=moment, source=origin or "")

    def _difference(self) -> Answer | None:
        source, place = self._place(self.slots.get("source")), self._place(self.slots["place"])
        if not (source and place):
            return None
        gap = _offset(self.now, place) - _offset(self.now, source)
        template = REPLIES["level" if not gap else "ahead" if gap > timedelta() else "behind"]
        names = {role: with_the(p.name) or "your clock" for role, p in (("source", source), ("place", place))}
        return self._say(template.format(length=say_duration(gap), **names), source, place)


def _offset(now: datetime, place: Place) -> timedelta:
    return now.astimezone(UTC).astimezone(place.zone).utcoffset() or timedelta()
