"""The facts whose words a speaker may well say again."""

from max3.actors.memory.facts.view import View
from max3.language.soundalikes import outlines

LATEST, LATEST_BORROWED = 60, 30
NAMESAKES = 8  # facts for each sound


def familiar(view: View, heard: str) -> list[str]:
    """Those that sound like a name in what was `heard`, however old, and then the latest."""
    keys = [("sounds", outline) for outline in outlines(heard)]
    lenders = {fact.owner for fact in view.borrowed}
    alike = [fact for key in keys for fact in view.latest(NAMESAKES, key)]
    alike += [fact for key in keys for owner in lenders for fact in view.under(key, owner)[-NAMESAKES:]]
    latest = [*view.latest(LATEST)[::-1], *view.borrowed[::-1][:LATEST_BORROWED]]
    return list(dict.fromkeys(fact.said.text for fact in (*alike, *latest)))
