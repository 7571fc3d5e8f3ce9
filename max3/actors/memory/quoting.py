"""Answer with someone's own words."""

from datetime import tzinfo

from max3.events.conversation import Answer, Citation
from max3.language.phrasing import day, sentence
from max3.language.words import words_of
from max3.storage.vectors import Memory

LONGEST_QUOTE = 500


def quoted(memories: list[Memory], most: int, zone: tzinfo) -> Answer | None:
    """The newest first, since what was said last is most likely to hold. A repeat is quoted once."""
    latest = {words_of(memory.text): memory for memory in sorted(memories, key=lambda m: (m.at, m.kept_at, m.id))}
    newest = sorted(latest.values(), key=lambda memory: (memory.at, memory.kept_at, memory.id), reverse=True)
    if not newest:
        return None
    shown = newest[:most]
    lines = [_line(memory, zone) for memory in shown]
    more = (
        [f"There are {len(newest) - most:,} more."]
        if len(newest) > most + 1
        else ["There is one more."] * (len(newest) > most)
    )
    return Answer(
        text=" ".join([*lines, *more]),
        kind="answer",
        intent="recall",
        confidence=min(memory.confidence for memory in shown),
        sources=tuple(Citation(source=m.source or "you", retrieved_at=m.kept_at, event_id=m.id) for m in shown),
        chain=tuple(lines),
    )


def _line(memory: Memory, zone: tzinfo) -> str:
    text = memory.text if len(memory.text) <= LONGEST_QUOTE else memory.text[:LONGEST_QUOTE] + "…"
    if memory.source:
        return sentence(f"your file {memory.source} says “{text}”", memory.confidence)
    return f"On {day(memory.at.astimezone(zone))} you told me: “{text}”"
