"""Find faces and turn each into a print, with the insightface pack that the user chose."""

import hashlib
import warnings
from pathlib import Path

import numpy as np
import onnxruntime
from insightface.app import FaceAnalysis

from max3.config.errors import MaxError
from max3.perception.sight.frames import Frame, read_picture
from max3.perception.sight.matching import Print

# A frame is searched at the first size. The detector misses a face that fills it, as in a portrait, so also the second.
SIZES = [(640, 640), (128, 128)]
THINNEST = 32  # pixels: no face can be told in less, and insightface fails on a sliver
REMEDY = "Unpack an insightface pack, set models.faces to its folder's absolute path, and run `max3 down`."

warnings.filterwarnings("ignore", category=FutureWarning, module="insightface")  # about its use of scikit-image


class Faces:
    def __init__(self, pack: str | None) -> None:
        if pack is None:
            raise MaxError(f"No face pack is chosen. {REMEDY}")
        folder = Path(pack).expanduser()
        # insightface takes anything but a folder for the name of a pack, and downloads it.
        if not (folder.is_absolute() and folder.is_dir()):
            raise MaxError(f"Bad setting models.faces: {folder} is not a folder's absolute path. {REMEDY}")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._analysis = FaceAnalysis(
                str(folder),
                allowed_modules=["detection", "recognition"],  # never age or sex
                providers=["CPUExecutionProvider"],
                sess_options=options,
                static_shape_sessions=False,  # or it would hold a copy of the detector for each size
            )
            self._analysis.prepare(det_size=SIZES)
            recogniser = Path(self._analysis.models["recognition"].model_file)
            is_whole = self._analysis.det_model.use_kps  # a face is aligned by its five points
        except Exception:  # insightface asserts, and the runtime has errors of its own
            is_whole = False
        if not is_whole:
            raise MaxError(f"{folder} lacks a sound face detector or recogniser. {REMEDY}")
        with recogniser.open("rb") as file:
            self.pack = hashlib.file_digest(file, "sha256").hexdigest()[:16]

    def prints(self, frame: Frame) -> list[Print]:
        """One for each face."""
        found = self._analysis.get(frame) if min(frame.shape[:2]) >= THINNEST else []
        return [face.normed_embedding for face in found if np.any(face.embedding)]

    def portrait(self, path: Path) -> Print:
        """Of the one face in a picture."""
        if len(found := self.prints(read_picture(path))) != 1:
            raise MaxError(f"{path} has {len(found) or 'no'} faces. Give pictures with one face each.")
        return found[0]
