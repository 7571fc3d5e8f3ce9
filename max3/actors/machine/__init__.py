"""How any process shares this machine: its processor, its quiet moments and its disk."""
