import sys
from collections import deque
from pathlib import Path

import numpy as np
import pytest

from max3.config.errors import MaxError
from max3.config.settings import Settings, Vision
from max3.perception.sight import require_engines
from max3.perception.sight.matching import check_enrolment, recognised
from tests.samples.sights import cv2, filmed, make_pack, picture, saved

require_engines()

from max3.perception.sight.accuracy import Accuracy, measure  # noqa: E402
from max3.perception.sight.faces import Faces  # noqa: E402
from max3.perception.sight.frames import Camera, read_picture  # noqa: E402
from max3.perception.sight.objects import Detector  # noqa: E402


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return make_pack(tmp_path_factory.mktemp("packs") / "pack")


@pytest.fixture(scope="module")
def faces(pack):
    return Faces(pack)


@pytest.fixture(scope="module")
def gallery(faces):
    return {name: np.stack(faces.prints(picture(name))) for name in ("ana", "ben")}


@pytest.mark.parametrize(
    ("people", "expected"),
    [
        ((), []),
        (("ben", "stranger", "ana"), ["ben", None, "ana"]),
        (("ana+ben",), [None]),  # over the threshold for both, and without a margin
        (("ana+stranger",), ["ana"]),
        (("ana+stranger", "ana"), [None, "ana"]),
    ],
)
def test_a_face_needs_the_threshold_and_the_margin(faces, gallery, people, expected):
    matches = recognised(faces.prints(picture(*people, pose=1)), gallery, Vision())
    assert [match.member for match in matches] == expected


@pytest.mark.parametrize(
    ("member", "people", "why"),
    [
        ("cy", ["ana"], "another member's"),
        ("ana", ["cy"], "sight forget"),
        ("cy", ["cy", "cy", "di"], "in 2 is unlike"),
    ],
)
def test_an_enrolment_is_of_one_face_that_is_nobody_elses(faces, gallery, member, people, why):
    found = {str(n): faces.prints(picture(person, pose=n))[0] for n, person in enumerate(people)}
    with pytest.raises(MaxError, match=why):
        check_enrolment(found, member, gallery, Vision())


def test_a_missing_or_broken_pack_is_never_downloaded(tmp_path, monkeypatch):
    monkeypatch.setattr("insightface.app.face_analysis.ensure_available", lambda *_, **__: pytest.fail("a download"))
    half, broken = (Path(make_pack(tmp_path / name)) for name in ("half", "broken"))
    (half / "recogniser.onnx").unlink()
    (broken / "detector.onnx").write_bytes(b"not a model")
    for pack in (None, "buffalo_l", tmp_path / "nowhere", tmp_path, half, broken):
        with pytest.raises(MaxError, match=r"set models\.faces"):
            Faces(pack and str(pack))


@pytest.mark.parametrize("content", [b"", b"words", b"\x89PNG\r\n\x1a\n"])
def test_what_is_no_picture_is_refused(tmp_path, content):
    (tmp_path / "a.png").write_bytes(content)
    with pytest.raises(MaxError, match="not a picture"):
        read_picture(tmp_path / "a.png")


def test_a_sliver_has_no_face(tmp_path, faces):
    assert faces.prints(read_picture(Path(saved(tmp_path / "a.png", np.zeros((1, 5000), np.uint8))))) == []


@pytest.mark.parametrize("camera", ["rtsp://me:secret@camera.invalid/1", "videotestsrc ! appsink", "room.avi"])
def test_a_camera_is_a_number_or_a_path(camera, monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: pytest.fail("it was opened"))
    with pytest.raises(MaxError, match="never a URL") as refusal:
        Camera(camera).read()
    assert "secret" not in str(refusal.value)


def test_a_video_plays_by_the_clock_and_in_a_loop(tmp_path):
    frames, now = [picture(name) for name in "abc"], [0]
    camera = Camera(filmed(tmp_path / "room.avi", frames, seconds_each=1), lambda: now[0])
    for now[0], shown in [(0, 0), (0.5, 0), (2.5, 2), (4.5, 1)]:
        assert np.array_equal(camera.read(), frames[shown])


def test_a_still_can_be_the_camera(tmp_path):
    camera = Camera(saved(tmp_path / "room.png", picture("ana")))
    assert all(np.array_equal(camera.read(), picture("ana")) for _ in range(3))


def test_a_devices_stale_frames_are_passed_over(monkeypatch):
    class Device:
        """As Video4Linux, whose four buffers fill straight after a read."""

        scene, buffers = 1, deque()

        def grab(self):
            return self.read()[0]

        def read(self):
            return True, np.full((2, 2, 3), self.buffers.popleft() if self.buffers else self.scene, np.uint8)

    monkeypatch.setattr(cv2, "VideoCapture", lambda number: {0: Device()}[number])
    camera = Camera("0")
    assert camera.read().max() == 1
    Device.buffers, Device.scene = deque([1] * 4), 2
    assert camera.read().max() == 2


def test_accuracy_counts_each_way_to_be_wrong(tmp_path, pack):
    tried = {"ana": [["ana"], ["ana"], []], "ben": [["ben"], ["ana"], ["stranger"]]}
    for name, pictures in tried.items():
        for pose, people in enumerate([[name]] * 3 + pictures):
            saved(tmp_path / name / f"{pose}.bmp", picture(*people, pose=pose))
    settings = Settings(models={"faces": pack})
    expected = Accuracy(people=2, tried=6, no_face=1, recognised=3, confused=1, strangers_accepted=1)
    assert measure(tmp_path, settings, lambda done: None) == expected
    with pytest.raises(MaxError, match="two or more people"):
        measure(tmp_path / "ana", settings, lambda done: None)


def test_a_missing_model_names_the_command():
    with pytest.raises(MaxError, match="max3 models fetch --vision"):
        Detector(Settings(models={"detr": "nobody/nothing"}))


def test_a_missing_system_library_names_the_package(tmp_path, monkeypatch):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object file')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "cv2")
    with pytest.raises(MaxError, match=r"libGL\.so\.1.*apt install libgl1"):
        require_engines()
