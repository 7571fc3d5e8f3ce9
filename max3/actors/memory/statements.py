"""Answer with someone's own words."""

from datetime import tzinfo

from max3.events.conversation import Answer, Citation
from max3.language.phrasing import day, sentence
from max3.language.words import words_of
from max3.storage.memories import Memory

LONGEST_QUOTE = 500


def quoted(memories: list[Memory], most: int, zone: tzinfo) -> Answer | None:
    """The newest first, since what was said last is most likely to hold. A repeat is quoted once."""
    distinct: dict[object, Memory] = {}
    for memory in sorted(memories, key=lambda memory: (memory.at, memory.kept_at, memory.id), reverse=True):
        distinct.setdefault(words_of(memory.text), memory)
    shown, left_out = list(distinct.values())[:most], len(distinct) - most
    if not shown:
        return None
    lines = [_line(memory, zone) for memory in shown]
    return Answer(
        text=" ".join(lines) + (f" I have {left_out:,} more." if left_out > 0 else ""),
        kind="answer",
        intent="recall",
        confidence=min(memory.confidence for memory in shown),
        sources=tuple(Citation(source=m.source or "you", retrieved_at=m.kept_at, event_id=m.id) for m in shown),
        chain=tuple(lines),
    )


def _line(memory: Memory, zone: tzinfo) -> str:
    text = memory.text.rstrip(".") if len(memory.text) <= LONGEST_QUOTE else memory.text[:LONGEST_QUOTE] + "…"
    if memory.source:
        return sentence(f"your file {memory.source} says “{text}”", memory.confidence)
    return sentence(f"on {day(memory.at.astimezone(zone))} you told me “{text}”")
