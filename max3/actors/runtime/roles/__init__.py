"""Heavy work that another node of the household's cluster may do. The log, the keys and every manager stay at home."""
