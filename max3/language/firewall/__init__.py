"""Checks on what a language model says. Each returns why it refuses, or None, and none asks a model."""

from max3.language.firewall.chatter import check_chatter, check_own_knowledge
from max3.language.firewall.readings import check_reading, is_same_request
from max3.language.firewall.restating import check_restating
from max3.language.firewall.spans import Extracted, check_fact, covers, is_plain

__all__ = [
    "Extracted",
    "check_chatter",
    "check_fact",
    "check_own_knowledge",
    "check_reading",
    "check_restating",
    "covers",
    "is_plain",
    "is_same_request",
]
