"""A stand-in face pack, and pictures and videos for it. insightface's own code runs it; it shows nothing of accuracy.

A "face" is a card with a pattern in green and a red corner. The detector finds the corner, and the recogniser reads
the pattern back.
"""

import zlib
from pathlib import Path

import numpy as np

from max3.perception.sight import require_engines

require_engines()

import cv2  # noqa: E402
import onnx  # noqa: E402
import skimage  # noqa: E402
from insightface.utils.face_align import arcface_dst  # noqa: E402
from onnx import helper, numpy_helper  # noqa: E402

PHOTOS = Path(skimage.__file__).parent / "data"
CARD, CELL, CORNER = 112, 8, 32


def _save(path, nodes, constants, size, outputs):
    def value(name, shape):
        return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

    tensors = [numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = helper.make_graph(nodes, path.stem, [value("in", [1, 3, *size])], [value(*out) for out in outputs], tensors)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8), path)


def _pool(size, out):
    return helper.make_node("AveragePool", ["in"], [out], kernel_shape=[size] * 2, strides=[size] * 2)


def make_pack(folder, gain=1):
    """SCRFD's nine outputs, and ArcFace's one. Another gain makes another pack, with the same prints."""
    folder.mkdir()
    nodes, constants, outputs = [_pool(stride, f"pool{stride}") for stride in (8, 16, 32)], {}, []
    for kind, bias in {"score": [-1.9], "box": [0, 0, CARD, CARD], "points": arcface_dst.ravel()}.items():
        for stride in (8, 16, 32):
            name, width = f"{kind}{stride}", len(bias)
            weights = np.zeros((2 * width, 3, 1, 1), np.float32)  # two anchors
            if kind == "score" and stride == CORNER:
                weights[0, :, 0, 0] = 20, 0, -20
            biases = np.tile(bias, 2) * (20 if kind == "score" else 1 / stride)
            constants |= {f"{name}w": weights, f"{name}b": np.float32(biases), f"{name}s": np.array([-1, width])}
            nodes += [
                helper.make_node("Conv", [f"pool{stride}", f"{name}w", f"{name}b"], [f"{name}c"]),
                helper.make_node("Transpose", [f"{name}c"], [f"{name}t"], perm=[0, 2, 3, 1]),
                helper.make_node("Reshape", [f"{name}t", f"{name}s"], [f"{name}r"]),
                helper.make_node("Sigmoid" if kind == "score" else "Identity", [f"{name}r"], [name]),
            ]
            outputs.append((name, [None, width]))
    _save(folder / "detector.onnx", nodes, constants, ["h", "w"], outputs)
    nodes = [
        _pool(CELL, "cells"),
        helper.make_node("Conv", ["cells", "green"], ["pattern"]),
        helper.make_node("Flatten", ["pattern"], ["out"]),
    ]
    green = np.float32([0, gain, 0]).reshape(1, 3, 1, 1)
    _save(folder / "recogniser.onnx", nodes, {"green": green}, [CARD, CARD], [("out", [1, (CARD // CELL) ** 2])])
    return str(folder)


def _pattern(name):
    return np.random.default_rng(zlib.crc32(name.encode())).uniform(-80, 80, (CARD // CELL,) * 2)


def picture(*people, pose=0):
    """The person ana+ben is as like the one as the other."""
    frame = np.zeros((480, 640, 3), np.uint8)
    for place, person in enumerate(people):
        pattern = np.mean([_pattern(name) for name in person.split("+")], axis=0) + _pattern(f"{person}{pose}") / 3
        card = frame[64 : 64 + CARD, 32 + 160 * place :][:, :CARD]
        card[..., 1] = np.kron(128 + pattern, np.ones((CELL, CELL)))
        card[:CORNER, :CORNER, 2] = 255
    return frame


def photo(name):
    frame, found = picture(), cv2.imread(str(PHOTOS / f"{name}.png"))[:480, :640]
    frame[: found.shape[0], : found.shape[1]] = found
    return frame


def saved(path, frame):
    path.parent.mkdir(parents=True, exist_ok=True)
    assert cv2.imwrite(str(path), frame)
    return str(path)


def filmed(path, frames, seconds_each=100):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"FFV1"), 1 / seconds_each, (640, 480))
    for frame in frames:
        video.write(frame)
    video.release()
    return str(path)
