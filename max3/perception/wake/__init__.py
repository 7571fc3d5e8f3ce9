"""The wake word. A small trained head listens all the time, and Whisper checks what it picks out."""

from max3.perception.wake.detector import Detection, WakeWord
from max3.perception.wake.phrase import without_phrase

__all__ = ["Detection", "WakeWord", "without_phrase"]
