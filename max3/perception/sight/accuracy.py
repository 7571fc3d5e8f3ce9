"""Measure a face pack on folders of people's pictures, as MAX would use it."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.perception.sight.faces import Faces
from max3.perception.sight.frames import read_picture
from max3.perception.sight.matching import Print, recognised

PICTURES = {".bmp", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}
ENROLLED = 3  # of each person's pictures, the first by name


class Accuracy(NamedTuple):
    people: int
    tried: int  # the pictures that were not enrolled
    no_face: int  # those of them without exactly one face, which count as not recognised
    recognised: int
    confused: int  # taken for someone else, with everyone enrolled
    strangers_accepted: int  # taken for someone else, with everyone but their own person enrolled


def measure(folder: Path, settings: Settings, on_progress: Callable[[float], None]) -> Accuracy:
    people = _people(folder)
    faces, total = Faces(settings.models.faces), sum(map(len, people.values()))
    enrolled: dict[str, list[Print]] = {person: [] for person in people}
    tried: list[tuple[str, list[Print]]] = []
    for n, (person, path) in enumerate((person, path) for person, paths in people.items() for path in paths):
        on_progress(n / total)
        found = faces.prints(read_picture(path))
        found = found if len(found) == 1 else []
        if path in people[person][:ENROLLED]:
            enrolled[person] += found
        else:
            tried.append((person, found))
    gallery = {person: np.stack(prints) for person, prints in enrolled.items() if prints}
    counts: Counter[str] = Counter()
    for person, found in tried:
        others = {other: prints for other, prints in gallery.items() if other != person}
        counts["no_face"] += not found
        for match in recognised(found, gallery, settings.vision):
            counts["recognised"] += match.member == person
            counts["confused"] += match.member in others
        counts["strangers_accepted"] += any(match.member for match in recognised(found, others, settings.vision))
    return Accuracy(len(people), len(tried), *(counts[name] for name in Accuracy._fields[2:]))


def _people(folder: Path) -> dict[str, list[Path]]:
    found = {
        person.name: sorted(path for path in person.iterdir() if path.suffix.lower() in PICTURES)
        for person in sorted(folder.iterdir() if folder.is_dir() else ())
        if person.is_dir()
    }
    people = {person: paths for person, paths in found.items() if len(paths) > ENROLLED}
    if len(people) < 2:
        raise MaxError(
            f"{folder} needs a folder for each of two or more people, with {ENROLLED + 1} or more pictures in each."
        )
    return people
