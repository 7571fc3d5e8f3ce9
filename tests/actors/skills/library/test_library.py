import json
import threading
from datetime import timedelta
from itertools import count
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from max3.actors.skills.fluency.phrasing import _may_be_phrased
from max3.actors.skills.library.answering import Answering
from max3.actors.skills.library.asking import question_in
from max3.actors.turn import Turn
from max3.actors.wiring import wanted
from max3.config.errors import MaxError
from max3.events.books import BookStudied
from max3.events.conversation import Answer, Citation
from max3.interfaces import server
from max3.interfaces.cli import books as commands
from tests.household import NOON, Household
from tests.interfaces.local import opened, resident_of
from tests.samples.books import AUTHOR, CHAPTERS, TITLE, epub_file, other_book, text_file

HOURS = count(1)


def asked(household, *said, user="ana", **fields):
    """The last reply of a conversation of its own."""
    at = NOON + timedelta(hours=next(HOURS))
    return [household.ask(each, user, at, **fields) for each in said][-1]


@pytest.fixture
def home(tmp_path):
    with opened(tmp_path / "home", embed=False) as household:
        yield household


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("read")
    household = Household(folder / "home", embed=False)
    resident_of(household, "ana").books.study(text_file(folder))
    yield household
    household.stop()


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (["Who is the Hatter?"], f"In {TITLE}, the Hatter is"),
        (["who's the mad hatter"], "the Hatter is"),
        (["tell me about Miss Pell"], "Nora Pell is"),
        (["who is Garrow in The Lantern at Orrowdale?"], "Mr. Garrow is a miller, Mrs. Garrow's husband"),
        (["Who wrote the Lantern at Orrowdale?"], AUTHOR),
        (["who is Tobin", "who wrote it?"], AUTHOR),
        (["who is Tobin", "who does he talk to?"], "Tobin talks most with Nora"),
        (["could you tell me what The Lantern at Orrowdale is about"], "“lantern”"),
        (["who are the main characters in the Lantern"], "Tobin"),
        (["How are Mr. and Mrs. Garrow related?"], "Mrs. Garrow is Mr. Garrow's wife"),
        (["who is Nora's brother"], "Tobin is Nora Pell's brother"),
        (["who is the sister of Tobin?"], "Nora Pell is Tobin's sister"),
        (["give me a quote from the book"], "“"),
        (["how does the mood go in The Lantern at Orrowdale"], "darkens in the middle"),
        (["what's the saddest chapter of the Lantern?"], "The Loss"),
        (["which new words did you learn from the Lantern"], "snorgle"),
        (["what are the moral themes of the story"], "theft"),
        (["is the Hatter real?"], "take nothing in it as fact"),
        (["who is Tobin", "who is his sister?"], "Nora Pell is Tobin's sister"),
        (["who are Tobin's sisters?"], "may have missed others"),
        (["who is Mrs Garrow married to?"], "Mr. Garrow is Mrs. Garrow's husband"),
        (["where does the Hatter first appear?"], "first named in Chapter II "),
        (["is The Lantern at Orrowdale a true story?"], "as fiction"),
        (["did you pick up any new words from the Lantern?"], "snorgle"),
        (["what have you read?"], f"{TITLE} by {AUTHOR}"),
    ],
)
@pytest.mark.parametrize("user", ["ana", "guest"])
def test_a_question_is_answered_from_the_book(read, said, expected, user):
    answer = asked(read, *said, user=user)
    assert expected in answer.text
    assert (answer.kind, [each.source for each in answer.sources]) == ("answer", [TITLE])


@pytest.mark.parametrize(
    "said", ["what is a hatter", "who is my heron", "who wrote it", "who wrote Middlemarch", "Tobin is my dentist"]
)
def test_what_is_not_about_the_book_is_left_alone(read, said):
    assert asked(read, said, user="cy").intent != "book"


def test_the_households_own_comes_first_and_only_for_its_owner(read):
    assert asked(read, "My sister is Nora", "Who is Nora?", user="bo").text.startswith("Your sister is Nora")
    assert asked(read, "Who is Nora?").text.startswith(f"In {TITLE}")


def test_a_character_comes_before_a_word_unless_a_word_is_asked_for(read):
    holdings = read.followers["orchestrator"].catch_up()._dialogue.books.holdings
    source = Citation(source="WordNet", retrieved_at=NOON, event_id="")
    word = Answer(text="Hatter: makes hats.", kind="answer", intent="description", sources=(source,))

    def reply(text):
        turn = Turn("", "", "guest", text, NOON, None, False, {})
        return Answering(holdings).beside(turn, question_in(turn, holdings), word).text

    assert "hats" not in reply("who is the hatter") + reply("what is the Hatter")
    assert reply("what is the hatter").startswith(f"{word.text} In {TITLE}")
    assert reply("what is hatter") == word.text


def test_no_model_may_reword_what_is_said_of_a_book(read):
    alone, second = asked(read, "Who is Tobin?"), asked(read, "My dentist is Tobin", "Who is Tobin?", user="ed")
    assert TITLE in second.text
    assert not _may_be_phrased(alone)
    assert not _may_be_phrased(second)


def test_its_reading_list_is_not_one_of_the_households_lists(read):
    assert asked(read, "What's on your reading list").intent == "book"
    assert asked(read, "What's on your reading list", user="guest").intent == "book"
    assert asked(read, "What's on my reading list").intent == "list.read"


def test_a_guest_changes_nothing(read, tmp_path):
    books = resident_of(read, "guest").books
    for change, given in ((books.study, text_file(tmp_path)), (books.remove, TITLE), (books.shelf, tmp_path)):
        with pytest.raises(MaxError, match="guest"):
            change(given)
    assert len(books.studied()) == 1


def test_a_study_closes_the_gap_that_it_answers(home, tmp_path):
    def is_open():
        return any("Hatter" in gap.question for gap in resident.gaps().gaps)

    resident = resident_of(home, "ana")
    home.ask("Who is the Hatter?", at=None)
    assert is_open()
    resident.books.study(text_file(tmp_path))
    assert not is_open()


def test_a_study_shows_its_progress_and_waits_for_no_ingest(read, monkeypatch):
    resident, shown = server.Server(read.home, None, None), threading.Event()
    resident._ready.set_result(None)
    resident.supervisor = SimpleNamespace(progress=lambda: None)
    monkeypatch.setattr(resident, "_run", lambda op, fields: shown.wait(10))
    monkeypatch.setattr(server.protocol, "send", lambda connection, message: shown.set())
    resident._slow.shutdown()
    assert resident._handle(None, {"op": "books.study", "fields": {}})


def test_nothing_of_a_story_is_a_fact(read):
    assert asked(read, "Is it true that Tobin is the brother of Nora Pell?", user="di").kind == "unknown"
    assert read.call("knowledge", "cypher", "MATCH (e:Entity) RETURN e.name", {}) == []

    assert [kind.name for kind in wanted(read.settings) if BookStudied in kind.folds] == ["orchestrator"]


def test_the_home_holds_no_more_of_the_text_than_the_quotes(home, tmp_path):
    book = resident_of(home, "ana").books.study(text_file(tmp_path))
    home.rest()
    held = b" ".join(path.read_bytes() for path in home.home.root.rglob("*") if path.is_file())
    held += " ".join(event.payload.model_dump_json() for event in home.events()).encode()
    words = " ".join(CHAPTERS.values()).split()
    runs = {" ".join(words[n : n + 4]).strip("“”,.") for n in range(len(words) - 3)}
    found = {run for run in runs if run.encode() in held}
    assert found
    assert all(any(run in quote.text for quote in book.quotes) for run in found)
    assert b"zebra" not in held.lower()


def test_a_book_is_kept_once_comes_back_without_its_file_and_can_be_removed(home, tmp_path):
    books, empty = resident_of(home, "ana").books, home.digest()
    path = text_file(tmp_path)
    assert books.study(path).added
    digest, events = home.digest(), len(home.events())
    assert not books.study(path).added
    assert not books.study(epub_file(tmp_path)).added
    path.unlink()
    home.restart()
    assert (home.digest(), len(home.events())) == (digest, events)
    assert digest != empty
    assert asked(home, "who is the Hatter").kind == "answer"
    books.remove("lantern")
    home.restart()
    assert (home.digest(), asked(home, "who is the Hatter").kind) == (empty, "unknown")
    assert books.study(text_file(tmp_path)).added


def test_a_study_that_dies_before_or_after_its_append_is_whole_when_tried_again(home, tmp_path, monkeypatch):
    books, path, call = resident_of(home, "ana").books, text_file(tmp_path), home.call
    for is_written in (False, True):

        def dying(manager, method, *args, is_written=is_written):
            if method == "append":
                assert not is_written or call(manager, method, *args)
                raise MaxError("killed")
            return call(manager, method, *args)

        with monkeypatch.context() as patch, pytest.raises(MaxError, match="killed"):  # noqa: PT012
            patch.setattr(home, "call", dying)
            books.study(path)
        home.restart()
        assert len(books.studied()) == is_written
    books.study(path)
    assert len(home.logged(BookStudied)) == 1


def test_a_removal_that_is_sent_twice_takes_no_second_book(home, tmp_path):
    books = resident_of(home, "ana", repeats=True).books
    books.study(other_book(tmp_path, "Winter", "Ivo Marsh"))
    books.study(other_book(tmp_path, "Winter Bells", "Una Thorpe", Tobin="Corvane"))
    assert books.remove("Winter").title == "Winter"
    assert [book.title for book in books.studied()] == ["Winter Bells"]


def test_books_that_share_a_title_or_a_character_are_told_apart(home, tmp_path):
    books = resident_of(home, "ana").books
    books.study(text_file(tmp_path))
    books.study(other_book(tmp_path, TITLE, "Ivo Marsh", Tobin="Corin"))
    both = asked(home, "who is the Hatter?")
    assert f"{TITLE} by {AUTHOR}, the Hatter" in both.text
    assert f"{TITLE} by Ivo Marsh, the Hatter" in both.text
    assert AUTHOR not in asked(home, "who is Corin", "who is the Hatter").text
    assert "Corin" in asked(home, f"who are the main characters in {TITLE} by Marsh").text
    with pytest.raises(MaxError, match="Give its ID"):
        books.remove(TITLE)


def test_the_reading_list_follows_the_readers_own_questions(home, tmp_path):
    (shelf := tmp_path / "shelf").mkdir()
    ana, bo = (resident_of(home, name).books for name in ("ana", "bo"))
    ana.study(text_file(shelf))
    other_book(shelf, "A Cold Kettle", "Ivo Marsh")
    wanted = other_book(shelf, "Winter Bells", "Una Thorpe", Tobin="Corvane")
    text_file(shelf, "Not a book.", "note.txt")
    (graph := tmp_path / "works.tsv").write_text("Salt Roads\tauthor\tPia Lund\nDry Wells\tauthor\tOtto Renn\n")
    home.ingest(graph)
    assert ana.shelf(shelf).unreadable == ("note.txt",)
    home.ask("Who is Corvane?", at=None)
    home.ask("Where was Pia Lund born?", at=None)
    found = {each.title: each for each in ana.reading_list()}
    assert list(found) == ["Salt Roads", "Winter Bells", "Dry Wells", "A Cold Kettle"]
    assert "Corvane" in found["Winter Bells"].reasons[0]
    assert (found["Winter Bells"].path, found["Salt Roads"].found_in) == (str(wanted), "graph")
    assert "open question" in found["Dry Wells"].reasons[0]
    assert not any(each.private or "you" in " ".join(each.reasons) for each in bo.reading_list())
    assert "you asked" not in home.ask("what will you read next?", at=None, aloud=True).text
    assert "you asked about Pia Lund" in home.ask("what should I read next?", at=None).text
    home.ask("forget that I asked about Pia Lund", at=None)
    assert "asked about Pia" not in " ".join(event.payload.model_dump_json() for event in home.events())
    assert "you asked" not in str(ana.reading_list())
    wanted.unlink()
    assert [each.title for each in ana.reading_list() if each.path] == ["A Cold Kettle"]


def test_the_commands(home, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "connect", lambda user=None: resident_of(home, "ana"))

    def run(command, *arguments):
        return CliRunner().invoke(command, arguments, catch_exceptions=False).stdout

    assert json.loads(run(commands.study, str(epub_file(tmp_path)), "--json"))["characters"][0]["mentions"] > 1
    assert TITLE in run(commands.books)
    assert "Tobin is Nora Pell's brother" in run(commands.books, "show", "lantern")
    assert json.loads(run(commands.books, "--json", "next")) == {"reading_list": []}
    with pytest.raises(MaxError, match="nothing at"):
        run(commands.study, str(tmp_path / "missing.txt"))


def test_a_quote_is_never_given_twice_running(read):
    books = (event.payload.book for event in read.logged(BookStudied))
    speakers = {quote.speaker for book in books for quote in book.quotes}
    for speaker in filter(None, speakers):
        assert asked(read, f"quote {speaker}").text != asked(read, f"quote {speaker}", "another one").text
    assert any(speakers)
