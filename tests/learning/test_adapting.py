import numpy as np

from max3.learning.adapting import Adapted, Told
from max3.learning.net import VectorAgentNet
from max3.learning.predictor import Predictor
from max3.learning.settings import Settings
from max3.learning.slots import Slot

AXES = np.eye(4, dtype=np.float32)


def test_a_published_net_answers_alike_and_a_copy_learns_only_near_what_it_is_told(tmp_path):
    settings = Settings(width=8, epochs=5, batch=8, folds=0)
    net = VectorAgentNet([Slot("x", size=4), Slot("y", pool="ys")], "y", settings).fit(zip(AXES, "aabc", strict=True))
    net.publish(tmp_path)
    served = Predictor.load(tmp_path)
    assert len(served) == 0
    assert served.predict(x=AXES[0]) == net.predict(x=AXES[0])
    own = Adapted(served, [Told(AXES[0], AXES[0], "b"), Told(AXES[0], AXES[0], "c")], reach=0.5)
    near, far = 0.96 * AXES[0] + 0.28 * AXES[1], AXES[1]
    assert [own.net.predict(x=own.extended(x, x)).candidates[0].name for x in (AXES[0], near, far)] == ["c", "c", "a"]
    assert served.predict(x=near).candidates[0].name == "a"
