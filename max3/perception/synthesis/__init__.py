"""MAX's own voice: Piper's, tuned for each member and never cloned."""

from max3.perception.synthesis.synthesizer import Synthesizer

__all__ = ["Synthesizer"]
