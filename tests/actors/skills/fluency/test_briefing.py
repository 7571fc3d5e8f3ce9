from max3.events.envelope import new_id
from max3.events.fluency import OutputRefused

NOTES = ("Use Redis", "Prices are in cents", "Ship on Monday", "Logs are JSON")


def read_by_a_model(home, reply, model):
    instance = new_id()
    ids = [home.work("add_note", instance=instance, kind="decision", text=text)["id"] for text in NOTES]
    briefing, member = (
        home.followers["orchestrator"].catch_up()._briefings,
        home.call("orchestrator", "roster.id_of", "ana"),
    )
    model.says["chat"] = reply  # the stand-in's name for any shape that it doesn't know
    assert not briefing.step(member)
    home.work("end_instance", instance=instance, summary="Done")
    assert [briefing.step(member), briefing.step(member), len(model.asked)] == [True, False, 1]
    return ids


def highlights(home):
    (found,) = home.work("bootstrap")["instances"]
    return [each["text"] for each in found["highlights"]], found.get("chosen_by_model")


def test_a_model_chooses_an_ended_instances_highlights_and_erasure_leaves_none_of_their_words(housed, model):
    home = housed(uses=["summarise"])
    ids = read_by_a_model(home, {"numbers": [4]}, model)
    assert highlights(home) == (["Use Redis"], True)
    home.work("erase_records", ids=ids[:1])
    assert highlights(home) == (list(NOTES[:0:-1]), None)
    assert "Redis" not in str([event.payload.model_dump_json() for event in home.events()])


def test_a_choice_that_invents_is_dropped_whole(housed, model):
    home = housed(uses=["summarise"])
    read_by_a_model(home, {"numbers": [4, 9]}, model)
    assert highlights(home) == (list(NOTES[:0:-1]), None)
    assert [event.payload.use for event in home.logged(OutputRefused)] == ["brief"]
