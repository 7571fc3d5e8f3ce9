"""What a face may add to a voice. A photograph passes for a face, so a face alone never says who is speaking."""


def fused(speaker: str | None, close: tuple[str, ...], in_view: list[str]) -> str | None:
    """`close` are the members whose voices all passed the threshold, too near each other to choose between.

    If just one of them is in view, it was that one. Being out of view counts against nobody.
    """
    if speaker is not None:
        return speaker
    seen = set(close) & set(in_view)
    return seen.pop() if len(seen) == 1 and len(set(close)) > 1 else None
