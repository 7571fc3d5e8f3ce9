"""What replies carry for curiosity. Gaps are folded from these, so an unanswered turn logs nothing extra."""

from max3.events.conversation import UNANSWERED as UNANSWERED

# More keys of a reply's context.
UNDERSTOOD = "asked"  # memory's reading of an unanswered question, under memory's own key
PENDING = "curiosity.asked"  # MAX's own question, as the speaker would put it
CONJECTURE = "curiosity.conjecture"  # its kind, if it is one
DECLINED = "curiosity.declined"  # the gist of a question that the speaker passed over

YOUR_QUESTION = "your question"  # the source of a reply that repeats one
