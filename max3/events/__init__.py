"""The envelope and every event type, one module per domain. Importing a module registers its types."""

from max3.events import conversation, household, knowledge, memory, system

__all__ = ["conversation", "household", "knowledge", "memory", "system"]
