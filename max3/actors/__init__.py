"""Who does the work: one manager per job, the shell that makes each a Ray actor, and their supervisor."""
