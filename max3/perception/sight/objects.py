"""What things are in a frame, by DETR."""

from typing import NamedTuple

import numpy as np

from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.perception.sight import detr
from max3.perception.sight.frames import Frame

# A common webcam's own height. The model's 800 takes about three times as long, to enlarge the same pixels.
SIZE = {"shortest_edge": 480, "longest_edge": 854}
LEAST_SCORE = 0.7  # DETR fills many of its hundred slots with weak guesses
THINNEST = 32  # pixels: the backbone's stride
SAME_THING = 0.7  # the overlap at which two boxes are one thing, found twice or given two names


class Thing(NamedTuple):
    label: str
    score: float


class Detector:
    def __init__(self, settings: Settings) -> None:
        model = detr(settings)
        if not (folder := model.find()):
            raise MaxError(f"The model that names things, {model.name}, is not here yet. Run `{model.command}`.")
        import torch
        import transformers

        torch.set_num_threads(1)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._processor = transformers.AutoImageProcessor.from_pretrained(folder, size=SIZE, local_files_only=True)
            self._model = transformers.AutoModelForObjectDetection.from_pretrained(folder, local_files_only=True)
        except Exception as error:  # each of the loaders has errors of its own
            raise MaxError(
                f"Could not load {folder} ({type(error).__name__}). Correct models.detr, or delete that model and run "
                f"`{model.command}`."
            ) from None

    def things(self, frame: Frame) -> list[Thing]:
        """The surest first."""
        import torch
        from torchvision.ops import nms

        if min(frame.shape[:2]) < THINNEST:
            return []
        inputs = self._processor(images=np.ascontiguousarray(frame[..., ::-1]), return_tensors="pt")
        with torch.inference_mode():
            (found,) = self._processor.post_process_object_detection(self._model(**inputs), threshold=LEAST_SCORE)
        labels = [self._model.config.id2label[label] for label in found["labels"].tolist()]
        kept = nms(found["boxes"], found["scores"], SAME_THING).tolist()
        return [Thing(labels[n], round(float(found["scores"][n]), 3)) for n in kept if labels[n] != "N/A"]
