"""What an erased record leaves behind."""

import numpy as np

from max3.config.home import Home
from max3.events.envelope import new_id
from max3.storage.log.fork import fork
from tests import remains
from tests.actors.workspaces.records import NOTES, note, recalled, traced
from tests.household import Household


def test_an_erased_record_is_in_no_byte_of_the_home_or_of_a_replay(household, tmp_path):
    (tmp_path / "zanzibar.txt").write_text("x")
    kept, id = note(household, NOTES[0]), note(household, "The codename is Zanzibar.")
    household.work(
        "mark_records", ids=[id], epistemic="unknown", reason="Zanzibar?", files=[f"{tmp_path}/zanzibar.txt"]
    )
    household.work("create_entities", entities=[{"name": "Zanzibar", "entityType": "plan", "observations": ["Secret"]}])
    household.work("end_instance", instance=new_id(), summary="Named it Zanzibar.")
    household.rest()
    index = household.followers["workspaces"].catch_up().index
    vector = index.meanings.embed("The codename is Zanzibar.").astype(np.float16).tobytes()

    def holding_the_vector():
        return [path for path in tmp_path.rglob("*.npy") if vector in path.read_bytes()]

    fork(household.home, None, Home(tmp_path / "past"))
    past = Household(tmp_path / "past")
    assert id in recalled(past, "the codename")
    past.rest()
    assert len(holding_the_vector()) == 1
    assert remains.in_payloads("zanzibar", household.home)
    unswept = {path: path.read_bytes() for path in household.home.cache.glob("workspaces/**/*.*")}

    assert household.work("erase_records", ids=[id]) == {"erased": 1}
    assert household.work("erase_records", containing="zanzibar", confirm=1)["erased"] == 0
    assert household.work("erase_records", containing="zanzibar", confirm=3) == {"erased": 3}
    assert not holding_the_vector()
    household.stop()
    for path, content in unswept.items():  # as if it was killed just after the tombstone
        path.parent.mkdir(exist_ok=True), path.write_bytes(content)
    household.start()
    for house in (household, past):
        assert not recalled(house, "Zanzibar codename")
        assert recalled(house, "rounding errors") == [kept]
    assert not holding_the_vector()
    assert not remains.in_files("zanzibar", household.home.root, past.home.root)
    assert not remains.in_payloads("zanzibar", household.home)
    assert traced(household, id)["lifecycle"] == "deleted"
    past.stop()


def test_a_vector_that_is_made_while_its_record_is_erased_is_not_kept(household):
    id = note(household, NOTES[0])
    index = household.followers["workspaces"].catch_up().index
    lacking = index.meanings.lacking(event.id for event in household.events())
    assert len(lacking) == 1
    household.work("erase_records", ids=[id])
    index.meanings.work(lacking, 10)
    household.rest()
    assert not list(household.home.cache.glob("workspaces/*/*.npy"))


def test_an_erasure_names_the_records_that_repeat_it(household):
    others, instance = [note(household, text) for text in NOTES], new_id()
    secret = note(household, "Northwind is leaving us in March. The build is unaffected by that decision of theirs.")
    handoff = household.work("add_handoff", text="Draft an offer, since Northwind leaves in March")["id"]
    household.work("mark_records", ids=others[:1], epistemic="unknown", reason="Northwind is leaving in March")
    ended = household.work("end_instance", instance=instance, summary="Fixed CI. Heard that Northwind is leaving.")
    done = household.work("erase_records", ids=[secret])
    left = {each["kind"]: each["id"] for each in done["repeated_in"]}
    assert left == {"handoff": handoff, "summary": ended["summary_id"], "review": left["review"]}
    assert household.work("erase_records", ids=list(left.values())) == {"erased": 3}
    assert not any("Northwind" in event.payload.model_dump_json() for event in household.events())


def test_an_erased_task_takes_its_earlier_wordings(household):
    id = household.work("add_task", text="Call Northwind")["id"]
    for text in ("Write to the customer", "Send the offer"):
        id = household.work("update_task", id=id, text=text)["id"]
    assert household.work("erase_records", ids=[id]) == {"erased": 3}
    assert not any("Northwind" in event.payload.model_dump_json() for event in household.events())
