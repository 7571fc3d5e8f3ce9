import pyarrow.compute as pc
import pytest

from max3.config.errors import MaxError
from max3.sources.wordnet import POINTERS, read_wordnet
from tests.sources.lookup import Lookup

LINKS = [
    ("dog", "kind of", "canine"),
    ("einstein", "instance of", "physicist"),
    ("finger", "part of", "hand"),
    ("dog", "member of", "pack"),
    ("flour", "substance of", "bread"),
    ("hot", "antonym", "cold"),
    ("huge", "similar to", "large"),
    ("japanese", "pertains to", "Japan"),
    ("teach", "derivation", "teacher"),
    ("snore", "entails", "sleep"),
    ("kill", "causes", "die"),
    ("happy", "see also", "cheerful"),
    ("heavy", "attribute", "weight"),
    ("breathe", "verb group", "respire"),
    ("elapsed", "participle of", "elapse"),
    ("inning", "topic domain", "baseball"),
    ("origami", "region domain", "Japan"),
    ("kleenex", "usage domain", "trademark"),
    ("france", "capital", "Paris"),
]


@pytest.fixture(scope="session")
def wordnet():
    return Lookup(read_wordnet(None))


def test_every_synset_is_read_with_its_definition(wordnet):
    assert wordnet.entities.num_rows == 117_659
    assert pc.min(pc.utf8_length(wordnet.entities["description"])).as_py() > 0
    assert wordnet.reading.curated
    assert not wordnet.dangling()


@pytest.mark.parametrize(("word", "relation", "value"), LINKS)
def test_each_kind_of_link_is_read(wordnet, word, relation, value):
    assert value in wordnet.values(word, relation)


def test_those_are_all_the_kinds(wordnet):
    assert set(wordnet.facts["relation"].to_pylist()) == {link[1] for link in LINKS} == {*POINTERS.values(), "capital"}


def test_a_definition_leaves_out_the_examples(wordnet):
    assert wordnet.named("dog")[0]["description"].endswith("occurs in many breeds")


def test_synonyms_and_irregular_forms_name_the_same_sense(wordnet):
    assert wordnet.named("automobile")[0]["entity"] == wordnet.named("car")[0]["entity"]
    assert [wordnet.named("geese")[0][field] for field in ("name", "role")] == ["goose", "form"]


@pytest.mark.parametrize(
    ("word", "category"),
    [("run", "verb"), ("dog", "animal"), ("ephemeral", "adjective"), ("nile", "river"), ("osaka", "city")],
)
def test_the_commonest_sense_comes_first(wordnet, word, category):
    assert wordnet.named(word)[0]["category"] == category


def test_a_folder_without_wordnet_gets_one_line(tmp_path):
    with pytest.raises(MaxError, match="not a WordNet database"):
        read_wordnet(tmp_path)
