import pytest

from max3.language.relevance import answers
from max3.language.words import words_of


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("where did I leave the torch", "I put the torch under the stairs"),
        ("where's my torch", "the torch is under the stairs"),
        ("what is my rabbit's name", "my rabbit is called Fig"),
        ("what's my favorite color", "my favourite colour is teal"),
        ("where does zoe live", "Zoë lives in Malmö"),
        ("how much does Tom owe me", "Tom owes me 20 dollars"),
        ("what is the wi-fi password", "the wifi password is swordfish"),
        ("how old is Sam", "Sam is nine"),
        ("what did I buy", "I bought a kayak"),
        ("who is my vet", "Dr Rao is my vet"),
    ],
)
def test_a_statement_answers_a_question_about_the_same_thing(question, statement):
    assert answers(words_of(question), words_of(statement))


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("what is my hamster called", "my rabbit is called Fig"),
        ("who does Tom like", "Anna likes Tom"),
        ("who does Tom like", "Tom owes me 20 dollars"),
        ("what is my name", "my rabbit is called Fig"),
        ("how old is my rabbit", "my rabbit is called Fig"),
        ("where is my rabbit", "my rabbit is called Fig"),
        ("what's my favourite colour", "my dad's favourite colour is teal"),
        ("where do I live", "my sister lives in Leeds"),
        ("where do I live", "I think Sam lives in Leeds"),
        ("where do I live", "I wish I lived in Rome"),
    ],
)
def test_a_similar_statement_is_no_answer(question, statement):
    assert not answers(words_of(question), words_of(statement))
