"""Who is speaking. Torch is imported only when an encoder is loaded."""

from max3.perception.speakers.encoder import Encoder, Prints
from max3.perception.speakers.enrolling import enrolment
from max3.perception.speakers.loading import encoder_model, load_encoder
from max3.perception.speakers.matching import Verdict, identify

__all__ = ["Encoder", "Prints", "Verdict", "encoder_model", "enrolment", "identify", "load_encoder"]
