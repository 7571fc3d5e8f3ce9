import json

import numpy as np
import pytest

from max3.config.errors import MaxError
from max3.learning import scoring
from max3.learning.evaluation import evaluate_folder, read_splits
from max3.learning.settings import Settings
from max3.learning.tuning import judged, trial
from tests.learning.families import TOLD, UNTOLD


def write(folder, **splits):
    for name, rows in splits.items():
        (folder / f"{name}.txt").write_text("".join("\t".join(row) + "\n" for row in rows))
    return folder


def test_other_true_answers_are_filtered_out_and_ties_share_their_places():
    first, second = scoring.ranked(np.log([0.3, 0.2, 0.1, 0.1, 0.1, 0.2]), answers=[1, 2], others=[0])
    assert (first.rank, second.rank) == (1.5, 3)
    assert second.top.tolist() == [5, 3, 4, 2]


def test_an_overconfident_net_is_calibrated():
    random = np.random.default_rng(0)
    goodness = 2 * random.normal(size=(3000, 5))
    is_true = np.eye(5, dtype=bool)[(goodness + random.gumbel(size=goodness.shape)).argmax(axis=1)]
    sharpness, scores = scoring.calibrated(3 * goodness, np.full(3000, -1e9), is_true, np.zeros(3000))
    assert sharpness == pytest.approx(1 / 3, rel=0.1)
    assert scores.calibration_error < 0.04
    assert scoring.scores([scoring.Ranked(1, [], 0.9, n % 2) for n in range(10)]).calibration_error == 0.4


def test_the_top_file_agrees_with_the_score_and_test_facts_are_not_learned(tmp_path):
    whims = [(f"mother {n}", "lives in", f"child {(n + 5) % 12}c") for n in range(8)]
    test = [*UNTOLD[1:], *whims, ("stranger", "haunts", "town 0")]
    scores = evaluate_folder(write(tmp_path, train=TOLD, valid=UNTOLD[:1], test=test), tmp_path / "top.jsonl")
    lines = [json.loads(line) for line in (tmp_path / "top.jsonl").read_text().splitlines()]
    assert [tuple(line["triple"]) for line in lines] == test
    assert {len(line[side]) for line in lines for side in ("objects", "subjects")} == {10}
    hits = [(line["objects"][0] == line["triple"][2]) + (line["subjects"][0] == line["triple"][0]) for line in lines]
    assert scores["hits1"] == pytest.approx(sum(hits) / len(hits) / 2, abs=1e-4)
    assert sum(hits[:7]) >= 12
    assert sum(hits[7:15]) <= 2
    for line in lines:
        subject, relation, target = line["triple"]
        assert not {(subject, relation, other) for other in line["objects"] if other != target} & {*TOLD, *UNTOLD}


def test_line_ends_blank_lines_and_spaces_make_no_difference(tmp_path):
    write(tmp_path, train=[("a", "r", "b")], valid=[])
    (tmp_path / "test.txt").write_bytes(b"\xef\xbb\xbf\r\na  r b \r\n\t\t\r\n")
    assert read_splits(tmp_path) == ([("a", "r", "b")], [], [("a", "r", "b")])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "has no test.txt"), (b"", "is empty"), (b"a\tr\tb\na,r,b\n", "Line 2 of"), (b"\xff\xfe", "not UTF-8")],
)
def test_a_bad_split_is_named(tmp_path, content, cause):
    write(tmp_path, train=TOLD, valid=[])
    if content is not None:
        (tmp_path / "test.txt").write_bytes(content)
    with pytest.raises(MaxError, match=cause):
        evaluate_folder(tmp_path)


def test_the_top_file_never_overwrites_the_data(tmp_path):
    with pytest.raises(MaxError, match="would be overwritten"):
        evaluate_folder(write(tmp_path, train=TOLD, valid=[], test=UNTOLD), tmp_path / "test.txt")


def test_a_gain_wins_only_beyond_seed_noise():
    assert judged([0.50, 0.51, 0.49], [0.56, 0.55, 0.57], 1000).wins
    assert not judged([0.50, 0.55, 0.45], [0.56, 0.51, 0.61], 1000).wins
    assert not judged([0.5] * 3, [0.52] * 3, 20).wins


def test_a_trial_prefers_a_net_that_learns():
    good = Settings.for_graph(64, len(TOLD)).model_copy(update={"epochs": 4})
    assert trial(TOLD, good.model_copy(update={"rate": 1e-4}), good, seed=0).wins
    assert all(sum(a != b for a, b in zip(good, other, strict=True)) == 1 for other in good.neighbours())
