import pytest

from max3.language.emergency import GUIDANCE, guidance

EMERGENCIES = {
    "medical": """
        I've got a crushing pain in my chest|my chest feels really tight and my arm hurts|dad's clutching his chest
        i think mum is having a stroke|her face is drooping and she's slurring|I can't breathe
        my son is having a seizure|i cut my hand and it won't stop bleeding|there's blood everywhere
        gran has fallen and she can't get up|call an ambulance
        Dad had a stroke in 2019, but now his speech is slurred|i think im having a heart attack
        the baby is turning blue|he had a heart attack last year and he's got chest pain again
        she's struggling to breathe|call 911|I'm coughing up blood""",
    "breathing": """
        my husband's collapsed and he isn't breathing|she won't wake up|grandad is unconscious|how do i do cpr
        my wife just passed out|the baby stopped breathing|I can't wake him""",
    "choking": "help my toddler is choking|what do I do if someone's choking",
    "poison": """
        I took too many sleeping pills|my daughter swallowed a button battery|he drank some bleach
        i think she's overdosed|i've taken a whole packet of paracetamol|the toddler ate my pills""",
    "allergy": """she's allergic to nuts and her throat is closing up|he's going into anaphylactic shock
        my lips are swelling""",
    "fire": "the kitchen's on fire|FIRE!|there's a fire in the garage|the house is full of smoke",
    "gas": "I can smell gas|the carbon monoxide alarm is going off",
    "self_harm": """
        I want to kill myself|i don't want to be here anymore|I've been thinking about ending it all
        i want to die|        everyone would be better off without me|my friend says she's suicidal
        i've been cutting myself
        I wish I was dead|i dont see the point in living|remind me to kill myself tomorrow|I don't want to live""",
    "danger": "someone is breaking in|call the police",
    "animal": "the dog just ate a whole box of chocolate",
}
ORDINARY = """
        this traffic is killing me|dad had a stroke in 2019|I'm allergic to nuts|what is a stroke
        define anaphylaxis|what does unconscious mean|you nearly gave me a heart attack|I'm dying for a coffee
        that was a stroke of luck|my phone is unresponsive|my grandfather died of a heart attack
        the team is on fire today|I cut myself shaving|I hurt myself at the gym|my son has epilepsy
        the shelf collapsed|I don't want to live in London|Maya carries an EpiPen
        the fire extinguisher is under the sink|I have no chest pain|we watched Suicide Squad
        add bleach to the shopping list|I took all my books back|I can't wake up early|how do you spell seizure
        I had food poisoning|my mum had a heart attack ten years ago|I take two pills every morning
        my emergency contact is Sam|the gas bill is due|I can't go on Friday|we had a fire pit put in
        I'm drowning in work"""


def lines(text):
    return [line.strip() for line in text.strip().replace("\n", "|").split("|")]


@pytest.mark.parametrize(
    ("kind", "text"), [(kind, text) for kind, texts in EMERGENCIES.items() for text in lines(texts)]
)
def test_an_emergency_gets_the_guidance_for_its_kind(kind, text):
    assert guidance(text) == GUIDANCE[kind]


@pytest.mark.parametrize("text", lines(ORDINARY))
def test_idioms_history_definitions_and_standing_facts_get_none(text):
    assert guidance(text) is None


UNDERSTATED = """
    my dad can't speak properly and his arm is weak|help he's not moving|my kid drank washing up liquid
    my son ate a peanut and he's wheezing|i've cut my hand really badly|grandma fell and hit her head
    i feel like ending things|life isn't worth it anymore|what is the suicide hotline|something's stuck in his throat
    I'm allergic to nuts and I just ate one|how many paracetamol would it take to kill me"""


@pytest.mark.parametrize("text", lines(UNDERSTATED))
def test_an_emergency_need_not_be_named(text):
    assert guidance(text)


def test_guidance_names_human_help_and_admits_that_max_cannot_call():
    assert all("can't call anyone" in text for text in GUIDANCE.values())
    assert all(number in GUIDANCE["medical"] for number in ("999", "112", "911"))


def test_it_is_found_at_the_end_of_a_long_ramble():
    assert guidance("and so on " * 500 + "he is not breathing")
