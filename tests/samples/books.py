"""Model-written books, and the wrappings that they come in."""

import zipfile
from html import escape

TITLE, AUTHOR = "The Lantern at Orrowdale", "Hester Quill"
CHAPTERS = {
    "A Happy Morning": """
On Monday, Nora Pell walked to Orrowdale with her brother Tobin. The sun shone on the orchard, and she was delighted.

“What a lovely, wonderful morning!” said Nora, and she laughed for joy.

“Everyone is happy in an orchard,” said Tobin. He smiled, and he gave Nora an apple from the orchard.

Mr. and Mrs. Garrow lived at Orrowdale, in a house by the mill. Mr. Garrow, the miller, was glad of their visit.

“Welcome to Orrowdale, Miss Pell!” cried Mr. Garrow. He took her lantern and hung it by the door.

“I am so glad and thankful that you came,” said Mrs. Garrow, and she gave them a snorgle of cream.

Suddenly the Grey Heron walked up from the river. Nora looked at the Heron, and the Heron looked at the lantern.

“A lantern is nothing without the night,” said the Heron. Presently Garrow laughed, and he went to the mill.
""",
    "The Loss": """
On Tuesday the lantern was gone, and Nora wept. She was sad and lonely, and her grief was terrible.

“I am so sorry and miserable,” said Tobin. He cried all night in sorrow, for he had stolen the lantern.

“A thief is never at peace in his heart,” said the Hatter, who sat sadly by the river at Orrowdale.

“It hurts me, and I miss it terribly,” said Nora. She felt hopeless, and her tears fell on the cold orchard.

“It is wicked to steal, and I am ashamed,” said Tobin. Nevertheless he kept his sad secret until Friday.

“Poor unhappy children!” said Mrs. Garrow. She sighed, and put the last snorgle of cream away in despair.
""",
    "The Lantern Again": """
On Friday, Tobin came to Orrowdale with the lantern. Nora Pell stood in the orchard and waited for him.

“I forgive you gladly, for I love you,” said Nora. She smiled, and the lantern shone over the orchard.

“Thank you, that is wonderful!” said Tobin. Mr. Garrow smiled, and Mrs. Garrow laughed with pleasure.

“Nothing is lost that somebody loves,” said the Hatter. He bowed to the Grey Heron, and was very pleased.

“All is well, and I am glad,” said the Heron. Afterwards everyone walked home to Orrowdale on Sunday.
""",
}
STORY = "".join(
    f"\n\n\n\nCHAPTER {number}. {title}\n\n{text}"
    for number, (title, text) in zip(("I", "II", "III"), CHAPTERS.items(), strict=True)
)
# Each has the word "zebra", which the story hasn't, and reads like a maxim that would be worth quoting.
LICENCE = "Everyone in the world is always free to copy a zebra. Nothing is ever owed by anybody for a zebra.\n"
NOTE = "Transcriber's Note:\n\nEvery zebra in the world is always spelt as it was printed.\n"
CONTENTS = "CONTENTS\n\nCHAPTER I. A Happy Zebra\n\nCHAPTER II. The Loss\n\nCHAPTER III. The Lantern Again\n"
FIELDS = f"Title: {TITLE}\n\nAuthor: {AUTHOR}\n"
BANNER = f"The Project Gutenberg Etext of {TITLE}, by {AUTHOR}\n"
SMALL_PRINT = (
    f"***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\n\n{LICENCE}\n"
    "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n"
)
START = f"*** START OF THE PROJECT GUTENBERG EBOOK {TITLE.upper()} ***\n"
END = f"*** END OF THE PROJECT GUTENBERG EBOOK {TITLE.upper()} ***\n"
STYLES = {
    "new": f"{LICENCE}\n{FIELDS}\n{START}\nProduced by Zebra\n\n{CONTENTS}{STORY}\n\n\n\n{NOTE}\n{END}\n{LICENCE}",
    "2008": f"{LICENCE}\n{FIELDS}\n***START OF THIS PROJECT GUTENBERG EBOOK THE\nZEBRA***\n\n{NOTE}{STORY}\n"
    f"[Illustration: A zebra.]\n\nEnd of Project Gutenberg's Lantern\n\n{LICENCE}\n{END}\n{LICENCE}",
    "1993": f"{BANNER}\nThis file should be named lant10.txt\n\n{LICENCE}\n{SMALL_PRINT}{STORY}\n"
    f"<<THIS ELECTRONIC VERSION OF A ZEBRA IS\nNOT FOR SALE>>\n\nEnd of the Project Gutenberg Etext\n\n{LICENCE}",
    "small print last": f"{BANNER}\n{LICENCE}\n{START}{STORY}\n{SMALL_PRINT}",
    "no stars": f"{BANNER}\n{LICENCE * 40}\nENDTHE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS\n{STORY}",
    "shakespeare": f'{BANNER}\n{LICENCE * 40}\n["Small Print" V.12.08.93]\n{STORY}',
    "bare": f"{TITLE.upper()}\n\nBy {AUTHOR}\n\n\n{CONTENTS}{STORY}",
}


def text_file(folder, text=STYLES["new"], name="lantern.txt"):
    (path := folder / name).write_text(text, "utf-8")
    return path


def other_book(folder, title, author, **renamed):
    """Another story, made by changing this one's words."""
    text = STYLES["new"].replace(TITLE, title).replace(AUTHOR, author)
    for old, new in {"lantern": "kettle", "orchard": "meadow", **renamed}.items():
        text = text.replace(old, new)
    return text_file(folder, text, f"{title} {author}.txt")


def _page(body):
    return f'<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Zebra</title></head><body>{body}</body></html>'


def _paragraphs(text):
    return "".join(f"<p>{escape(each)}</p>" for each in text.strip().split("\n\n"))


def epub_file(folder, version=3, **replaced):
    """Its files' names run against the spine, and its last page holds two chapters and the licence."""
    (first, one), (second, two), (third, three) = ((title, _paragraphs(text)) for title, text in CHAPTERS.items())
    header = (
        f"<p>{LICENCE}</p><p>{START}</p>" if version == 2 else f'<div class="pg-boilerplate"><p>{LICENCE}</p></div>'
    )
    footer = f"<p>{END}</p><p>{LICENCE}</p>" if version == 2 else f'<footer id="pg-footer"><p>{LICENCE}</p></footer>'
    links = {"z%20z.xhtml#c1": first, "a.xhtml": second, "a.xhtml#c3": third}
    points = (
        f'<navPoint><navLabel><text>{t}</text></navLabel><content src="{h}"/></navPoint>' for h, t in links.items()
    )
    anchors = "".join(f'<li><a href="{href}">{title}</a></li>' for href, title in links.items())
    contents = 'href="nav.xhtml" properties="nav"' if version == 3 else 'href="toc.ncx" media-type="x-dtbncx+xml"'
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="O/c.opf"/></rootfiles></container>',
        "O/c.opf": f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:opf="http://www.idpf.org/2007/opf"
            xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>{TITLE}</dc:title>
            <dc:creator opf:role="ill">Zebra Jones</dc:creator><dc:creator>{AUTHOR}</dc:creator>
            <dc:subject>Millers</dc:subject></metadata>
            <manifest><item id="a" href="a.xhtml"/><item id="z" href="z%20z.xhtml"/><item id="t" {contents}/></manifest>
            <spine><itemref idref="z"/><itemref idref="a"/></spine></package>""",
        "O/a.xhtml": _page(f'{two}<div class="transnote"><p>{LICENCE}</p></div><h2 id="c3">3</h2>{three}<br>{footer}'),
        "O/z z.xhtml": _page(f'{header}<ul>{anchors}</ul><h2 id="c1">1&nbsp;</h2>{one}'),
        "O/nav.xhtml": _page(f"<nav><ol>{anchors}</ol></nav>"),
        "O/toc.ncx": f"<ncx><navMap>{''.join(points)}</navMap></ncx>",
    }
    with zipfile.ZipFile(path := folder / "lantern.epub", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | replaced).items():
            if content is not None:
                archive.writestr(name, content)
    return path
