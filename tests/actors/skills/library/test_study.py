import pytest

from max3.actors.skills.library.study import study
from max3.config.errors import MaxError
from tests.samples.books import STORY, STYLES, text_file


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return study(text_file(tmp_path_factory.mktemp("book")))


def cast(book):
    return {frozenset((each.name, *each.aliases)) for each in book.characters}


def studied(folder, text):
    return study(text_file(folder, f"{STORY}\n{text}"))


def test_aliases_are_merged_and_no_place_day_or_opening_word_is_a_character(book):
    assert cast(book) == {
        frozenset({"Nora Pell", "Nora", "Miss Pell"}),
        frozenset({"Tobin"}),
        frozenset({"Mr. Garrow", "Garrow"}),
        frozenset({"Mrs. Garrow"}),
        frozenset({"the Grey Heron", "the Heron"}),
        frozenset({"the Hatter"}),
    }
    assert next(each.role for each in book.characters if each.name == "Mr. Garrow") == "miller"


@pytest.mark.parametrize(
    ("text", "apart"),
    [
        ("Mr. Voss smiled. Edith Voss went out. Edith looked up. Mr. Voss nodded.", ("Mr. Voss", "Edith")),
        ("She told Voss Edith was ill. " + "Then Voss smiled. Then Edith nodded. " * 3, ("Voss", "Edith")),
        ("Edith Voss went. " + "Miss Voss smiled. Miss Edith nodded. " * 4, ("Miss Voss", "Miss Edith")),
        ("Then Isolt Voss went. Then Dr. Voss smiled. Miss Voss nodded. " * 3, ("Dr. Voss", "Isolt Voss")),
        ("Lady Voss smiled. Voss went out. Voss looked up. Lady Voss nodded.", ("Lady Voss", "Voss")),
        ("Mr. John Voss smiled. Mr. Voss nodded. Mrs. Voss went. " * 3, ("Mr. Voss", "Mr. John Voss")),
        ("“No,” said the Red Queen. “Yes,” said the White Queen. " * 3, ("the Red Queen", "the White Queen")),
    ],
)
def test_namesakes_are_kept_apart(tmp_path, text, apart):
    first, second = ([each for each in cast(studied(tmp_path, text)) if name in each] for name in apart)
    assert len(first) == len(second) == 1
    assert first != second


def test_relations_are_counted_and_kinship_is_taken_only_where_it_is_stated(tmp_path):
    book = studied(tmp_path, "Mr. Garrow, his son, Nora, and the Heron went in.\n\n“Dear Tobin, Nora's father is ill.”")
    assert {(each.a, each.stated, each.b) for each in book.relations if each.stated} == {
        ("Tobin", "brother", "Nora Pell"),
        ("Mrs. Garrow", "wife", "Mr. Garrow"),
    }
    assert (book.relations[0].a, book.relations[0].exchanges) == ("Tobin", 3)


@pytest.mark.parametrize(
    "scene",
    [
        "Mr. Garrow smiled at his dear sister Nora.",  # an in-law
        "Mrs. Garrow had been abroad for all of that long and weary year, and her own sister, Nora, was at school.",
        "Mr. Garrow asked Valentio and his cousin Tobin.",
        "Mr. Garrow nodded to his friend Tobin.",
        "“What shall I say to my Aunt Nora?” said Mr. Garrow.",
    ],
)
def test_a_tie_that_is_in_doubt_is_dropped(book, tmp_path, scene):
    def ties(found):
        return {(each.a, each.stated, each.b) for each in found.relations if each.stated}

    assert ties(studied(tmp_path, scene)) == ties(book)


def test_a_son_on_the_stage_is_a_courtesy(tmp_path):
    speeches = (
        "VOSS.\nTell her of my son Corin, and of my cousin Ivo.\n\nCORIN.\nI thank you.\n\nIVO.\nAnd so do I.\n\n"
    )
    assert [each.stated for each in study(text_file(tmp_path, speeches * 12)).relations if each.stated] == ["cousin"]


def test_a_mothers_husband_is_the_father_of_a_child_with_his_surname(tmp_path):
    book = studied(tmp_path, "Miss Garrow smiled. Miss Garrow ran to her mother, Mrs. Garrow.\n\n" * 2)
    assert ("Mr. Garrow", "father", "Miss Garrow") in {(each.a, each.stated, each.b) for each in book.relations}


def test_a_wife_with_two_husbands_has_none(tmp_path):
    book = studied(tmp_path, "Then Mrs. Garrow married Tobin.")
    assert "wife" not in {each.stated for each in book.relations}


def test_a_pet_name_is_merged_and_a_father_is_found_by_his_surname(tmp_path):
    scene = "Elizabeth Voss smiled. Elizabeth looked at her father.\n\n"
    scene += "“Come, Lizzy,” said Mr. Voss. Then Elizabeth went. So Monday came.\n\n"
    book = studied(tmp_path, scene * 3)
    assert frozenset({"Elizabeth", "Elizabeth Voss", "Lizzy"}) <= next(each for each in cast(book) if "Lizzy" in each)
    assert ("Mr. Voss", "father") in {(each.a, each.stated) for each in book.relations}
    assert frozenset({"Monday"}) not in cast(book)


def test_a_misprint_costs_nobody_their_place_and_a_double_name_joins_its_surname(tmp_path):
    book = studied(
        tmp_path, "Mrs. Hollings smiled. Then Mary Jane went. So Mary Jane Voss nodded. " * 4 + "Mrs. Holling."
    )
    assert {frozenset({"Mrs. Hollings"}), frozenset({"Mary Jane", "Mary Jane Voss"})} <= cast(book)


def test_a_dish_is_not_the_character_that_it_is_named_after(tmp_path):
    assert frozenset({"the Grey Heron", "the Heron"}) in cast(studied(tmp_path, "They all ate the Grey Heron Soup."))


def test_a_plays_speakers_are_its_characters(tmp_path):
    speeches = "VOSS.\nWho comes?\nSpeak, I say.\n\nLADY VOSS.\nIt is I.\nThe night is long in Verona.\n\n[_Exit._]\n\n"
    book = study(text_file(tmp_path, speeches * 12))
    assert {(each.name, each.speeches) for each in book.characters} == {("Voss", 12), ("Lady Voss", 12)}
    assert book.relations[0].exchanges > 12


def test_whoever_says_i_is_the_narrator(tmp_path):
    book = studied(tmp_path, "“Come in,” said I. My cousin Tobin came in.\n\n“No,” said Tobin.\n\n" * 3)
    assert ("Tobin", "cousin", "the narrator") in {(each.a, each.stated, each.b) for each in book.relations}


def test_subjects_new_words_and_morals(book):
    assert {"lantern", "orchard"} <= set(book.subjects[:4])
    assert [(each.word, each.count, each.chapter) for each in book.new_words] == [("snorgle", 2, 1)]
    assert (book.morals.themes[0].name, book.morals.themes[0].chapter) == ("theft", 2)
    assert book.arc[0].moral_salience == 0 < book.arc[1].moral_salience


def test_the_arc_falls_in_the_sad_chapter(book):
    first, second, third = book.arc
    assert second.valence < 0 < min(first.valence, third.valence)
    assert (first.feeling, second.feeling) == ("joy", "sadness")


def test_quotes_are_the_storys_own_words_and_a_small_share_of_them(book):
    assert book.quotes
    assert all(quote.text[:-1] in STORY for quote in book.quotes)
    assert sum(len(quote.text.split()) for quote in book.quotes) < book.words / 20


def test_the_wrapping_changes_nothing(book, tmp_path):
    assert study(text_file(tmp_path, STYLES["1993"])) == book


def test_another_language_is_refused(tmp_path):
    with pytest.raises(MaxError, match="English"):
        study(text_file(tmp_path, "Le meunier dort pendant que son moulin tourne trop vite. " * 30))
