"""The one place that knows which managers there are."""

from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Manager
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator import Orchestrator
from max3.actors.writer import Writer

# Calls go one way: each manager can reach only those before it.
MANAGERS: tuple[type[Manager], ...] = (Writer, Knowledge, Memory, Orchestrator)
