"""Proposals in words."""

import math
from datetime import datetime

from max3.actors.exchange.tuning.docket import Proposal
from max3.language import load

DATA = load("observer")
WHY, REPLIES = DATA["why"], DATA["replies"]
SHORT_ID = 6  # characters, from its random end


def notice(proposal: Proposal, now: datetime) -> str:
    left = max(0, math.ceil((proposal.until - now).total_seconds())) if proposal.until else 0
    fields = {"action": proposal.action, "evidence": proposal.evidence, "id": proposal.id[-SHORT_ID:], "left": left}
    return str(DATA["notices"][proposal.stage].format(**fields))
