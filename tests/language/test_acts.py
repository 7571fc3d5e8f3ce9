import pytest

from max3.language.acts import act_of


@pytest.mark.parametrize(
    ("act", "text"),
    [
        *(
            ("question", text)
            for text in [
                "where's my hat",
                "Osaka is in which country",
                "my hat is red?",
                "population of Ohio",
                "other words for happy",
                "I forgot what the capital of Norway is",
                "no, I meant Paris Texas",
                "capital of côte d'ivoire",
                "tell me about Peru",
                "do you remember my code",
                "hey Max do I have any plans",
                "我的猫叫什么",
            ]
        ),
        *(
            ("statement", text)
            for text in [
                "I keep bees",
                "uh so my hat's on the hook",
                "Zoë breeds alpacas",
                "Will is my brother",
                "Will Smith is my neighbour",
                "name tags are in the drawer",
                "book club is on Monday",
                "my parents are there until June",
                "the shed is on the right",
                "I need new shoes",
                "remember that when the alarm rings I press 4",
                "the bins go out on Monday",
                "Sam and I are getting married",
                "Моя кошка любит рыбу",
            ]
        ),
        *(
            ("order", text)
            for text in ["turn off the lights", "forget my code", "I'm bored, can you play jazz", "I want to hear Bach"]
        ),
        *(
            ("unclear", text)
            for text in [
                "qwe zxc",
                "the unit of force is called",
                "a barometer is a device that measures",
                "cast of Heat",
            ]
        ),
        ("thanks", "ok thanks a lot"),
        ("provenance", "Where did you get that from?"),
        ("silence", "um... ?"),
    ],
)
def test_acts(act, text):
    assert act_of(text).name == act


def test_the_request_to_remember_is_not_part_of_the_memory():
    assert act_of("Please remember that the PIN is Ab#12!").statement == "the PIN is Ab#12!"
    assert act_of("don't forget: Sam's allergic to nuts").statement == "Sam's allergic to nuts"
