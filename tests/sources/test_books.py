import os

import pytest

from max3.config.errors import MaxError
from max3.sources.books import read_book
from tests.samples.books import (
    AUTHOR,
    CHAPTERS,
    CONTENTS,
    END,
    FIELDS,
    NOTE,
    START,
    STORY,
    STYLES,
    TITLE,
    epub_file,
    text_file,
)

WORDS = " ".join(CHAPTERS.values()).split()


def words_of(text):
    return " ".join(paragraph for chapter in text.chapters for paragraph in chapter.paragraphs).split()


@pytest.mark.parametrize("style", STYLES)
def test_a_text_is_the_story_and_nothing_else(tmp_path, style):
    text = read_book(text_file(tmp_path, STYLES[style]))
    assert (text.title, text.author, words_of(text)) == (TITLE, AUTHOR, WORDS)
    assert [chapter.title.partition(". ")[2] for chapter in text.chapters] == list(CHAPTERS)


@pytest.mark.parametrize("version", [2, 3])
def test_an_epub_is_read_in_the_spines_order_and_cut_by_its_contents(tmp_path, version):
    text = read_book(epub_file(tmp_path, version))
    assert (text.title, text.author, text.subjects, words_of(text)) == (TITLE, AUTHOR, ("Millers",), WORDS)
    assert [chapter.title for chapter in text.chapters] == list(CHAPTERS)


def test_an_epub_with_broken_contents_is_cut_at_its_headings(tmp_path):
    text = read_book(epub_file(tmp_path, **{"O/nav.xhtml": "<nav"}))
    assert (len(text.chapters), words_of(text)) == (2, WORDS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_and_line_ending_is_read(tmp_path, encoding):
    (path := tmp_path / "book.txt").write_bytes(STYLES["new"].replace("\n", "\r\n").encode(encoding))
    assert words_of(read_book(path)) == WORDS


def test_a_book_with_no_headings_is_cut_into_parts(tmp_path):
    text = read_book(text_file(tmp_path, f"{FIELDS}\n{START}\n{NOTE}\n\n\n\n{''.join(CHAPTERS.values())}\n{END}"))
    assert words_of(text) == WORDS
    assert [chapter.title for chapter in text.chapters] == ["Part 1 of 3", "Part 2 of 3", "Part 3 of 3"]


def test_a_list_of_persons_does_not_swallow_the_first_scene(tmp_path):
    scenes = "".join(f"\n\n\nACT {n}\n\n" + "NORA.\nWho comes here?\n\n" * 20 for n in ("I", "II", "III"))
    text = read_book(text_file(tmp_path, f"Dramatis Personæ\n\nNORA, a zebra\n{scenes}"))
    assert [chapter.title for chapter in text.chapters] == ["Act I", "Act II", "Act III"]


def test_a_preface_after_unmarked_contents_is_no_chapter(tmp_path):
    preface = "A zebra wrote this preface for you. " * 6
    assert words_of(read_book(text_file(tmp_path, f"{CONTENTS.removeprefix('CONTENTS')}\n{preface}{STORY}"))) == WORDS


LOCK = '<encryption><EncryptedData><CipherReference URI="{}"/></EncryptedData></encryption>'


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"O/a.xhtml": " " * (33 << 20)}, "unpacks to more"),
        ({"META-INF/encryption.xml": LOCK.format("O/a.xhtml")}, "DRM"),
        ({"O/c.opf": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "entities"),
        ({"O/c.opf": "<package"}, "damaged"),
        ({"O/a.xhtml": None}, "damaged"),
        ({"META-INF/container.xml": None}, "no EPUB"),
    ],
    ids=["bomb", "drm", "entities", "bad package", "lost page", "other zip"],
)
def test_a_bad_epub_is_refused(tmp_path, files, why):
    with pytest.raises(MaxError, match=why):
        read_book(epub_file(tmp_path, **files))


def test_locked_fonts_are_no_drm(tmp_path):
    assert read_book(epub_file(tmp_path, **{"META-INF/encryption.xml": LOCK.format("O/font.otf")})).title == TITLE


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "too little"),
        (STYLES["new"].replace(STORY, "").encode(), "too little"),
        (b"%PDF-1.7", "a PDF"),
        (b'{"entities": {}}', "JSON"),
        (bytes(range(256)), "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=["empty", "only a licence", "pdf", "json", "binary", "truncated"],
)
def test_what_is_no_book_is_refused(tmp_path, data, why):
    (path := tmp_path / "book.txt").write_bytes(data)
    with pytest.raises(MaxError, match=why):
        read_book(path)


def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(MaxError, match="no file"):
        read_book(tmp_path / "pipe")
