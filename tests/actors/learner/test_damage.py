"""The playbook finds a net that goes bad while it serves."""

from max3.actors.exchange.net.serving import served
from tests.actors.runtime.upkeep.plays import Plays


def test_a_damaged_net_is_no_longer_served(copy_of):
    household = copy_of()
    plays = Plays(household)
    assert not household.call("learner", "status").behind
    plays.round()  # the copy has no embedder, so its vectors are made again
    folder = served(household.home).folder
    with max(filter(lambda path: path.is_file(), folder.rglob("*"))).open("ab") as file:
        file.write(b"rot")
    assert plays.round(2) == [("learner/serving", "contained")]
    assert (folder.exists(), household.call("learner", "status").behind) == (False, True)
