import pytest

from max3.actors.sight.asking import Wish, wish_in
from max3.actors.sight.report import Face, Scene, Thing
from max3.actors.sight.wording import told, told_of

WISHES = {
    Wish("scene"): "What do you see?|hey Max, what can you see right now|tell me what you see|describe the room"
    "|what's in front of you|can you see anything|what am I holding",
    Wish("who"): "Who's there?|who is in the room|who do you see|how many people can you see",
    Wish("find", "cat"): "can you see a cat|Do you see any cats?|is there a kitten in the room|can you see my cat",
    Wish("find", "person"): "is anyone in the room|can you see anybody",
    Wish("find", name="ana"): "can you see me",
    Wish("find", name="ben"): "can you see Ben|is Ben in the room",
    Wish("find"): "can you see a unicorn",
    Wish("sleep"): "close your eyes|please turn the camera off|stop watching me|I need you to turn off the camera",
    Wish("wake"): "open your eyes|turn the camera back on",
    Wish("state"): "is the camera on|are you watching me",
    Wish("unenroll"): "forget my face",
    None: "I see|oh I see|see you later|what do you see as the capital of Peru|do you see what I mean"
    "|can you see a way|do you see the problem|can you see my reminders|who is the Holy See|what is a camera"
    "|what can you see in Paris|who lives there|I need to turn on the camera|my camera is in the drawer"
    "|I can see a cat|is there a cat in Peru|stop watching television|can you see if Lima is in Peru|go to sleep",
}


@pytest.mark.parametrize(
    ("text", "wish"), [(text, wish) for wish, texts in WISHES.items() for text in texts.split("|")]
)
def test_only_what_is_about_the_camera_is_taken(text, wish):
    assert wish_in(text, "ana", ["ana", "ben"]) == wish


def scene(*faces, **things):
    return Scene(
        things=[Thing(label=label, score=score) for label, scores in things.items() for score in scores],
        faces=[Face(member=name, score=score, is_sure=score > 0.5) for name, score in faces],
    )


@pytest.mark.parametrize(
    ("seen", "text"),
    [
        (scene(), "I can't make out anything that I know through the camera."),
        (scene(dog=[0.8]), "I'm not certain, but I think I can see a dog through the camera."),
        (scene(knife=[0.99, 0.95], bench=[0.8]), "I can see two knives through the camera. There may also be a bench."),
        (
            scene(("ben", 0.9), ("ana", 0.8), person=[0.99] * 3),
            "I can see you, Ben and one other person through the camera.",
        ),
        (scene(("ben", 0.9), person=[0.8]), "I can see Ben through the camera."),
        (scene(("ben", 0.45), person=[0.99]), "I'm not certain, but I think I can see Ben through the camera."),
        (scene(("ben", 0.9), ("ana", 0.9), person=[0.99]).nameless(), "I can see two people through the camera."),
    ],
)
def test_a_scene_is_worded_by_confidence(seen, text):
    assert told(seen, "ana", "camera").text == text


def test_a_question_about_one_thing_gets_a_yes_or_a_no():
    seen = scene(("ben", 0.9), cat=[0.99, 0.99])
    assert told(seen, "ana", "camera", "cat", True).text == "Yes, I can see two cats through the camera."
    assert told(seen, "ana", "camera", "dog", True).text == "No, I can't make out a dog through the camera."


def test_someone_else_is_not_taken_for_the_member_who_was_asked_after():
    assert told_of("ben", scene(("ben", 0.9)), "ana").text == "Yes, I can see Ben through the camera."
    assert told_of("ben", scene((None, 0.1)), "ana").text.endswith(
        "a person through the camera. I don't recognise Ben."
    )
