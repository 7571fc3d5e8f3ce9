"""The learner: it trains a net on the world graph in the background, and guesses with it.

The `manager` folds its `history` from the log, and its `tutor` starts the job that the `timetable` calls for. A job
(`studying`, `trying`) runs in a process of its own, on the `syllabus`, at the `pace` that the household allows. What
it leaves is opened by `max3.actors.exchange.net`. `asking`, `reading` and `guessing` are the talk.
"""
