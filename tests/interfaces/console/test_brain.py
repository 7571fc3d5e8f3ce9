import pytest

from max3.actors.learner.report import EmbeddingMap, LearnerStatus, Spot
from max3.events.envelope import Draft, new_id
from max3.events.fluency import FactQuarantined
from tests.interfaces.console.served import HOSTILE, assert_inert

expect = pytest.importorskip("playwright.sync_api").expect

ANA, BEN = "brain-ana", "brain-ben"
SECRET = "xylophonist"


def quarantine(house, user, text, said):
    held = FactQuarantined(text=text, statement=said, objection="name", model=said)
    return house.call(
        "writer", "append", [Draft(held, new_id(), owner=house.call("orchestrator", "roster.id_of", user))]
    )[0].id


def ingest(house, path, rows, source):
    path.write_text("\n".join("\t".join(row) for row in rows))
    house.ingest(path, source=source)


@pytest.fixture(scope="module")
def house(console, tmp_path_factory):
    made, folder = console.household, tmp_path_factory.mktemp("brain")
    towns = [(f"Thorp {n}", "located in", "Elbonia") for n in range(12)]
    ingest(made, folder / "a.tsv", [("Elbonia", "capital", "Mudville"), *towns], "gazetteer")
    rows = [("Elbonia", "capital", "Bogton", "0.6"), (f"Zed {HOSTILE}", f"has {HOSTILE}", f"Why {HOSTILE}", "0.9")]
    ingest(made, folder / "b.tsv", rows, f"rumour {HOSTILE}")
    return made


def test_no_route_shows_one_member_anothers(console, house):
    for said in (f"My neighbour is a {SECRET}", f"who invented the {SECRET} grommet?"):
        house.ask(said, user=ANA)
    console.resident(ANA).morality.judge(f"compact the {SECRET} log")
    console.resident(ANA).cognition.judge(f"Elbonia has a {SECRET}")
    item, ana, ben = quarantine(house, ANA, f"I am a {SECRET}", "hm"), console.client(ANA), console.client(BEN)
    own = [node["id"] for node in ana.get("/api/brain/beginnings").json() if node["scope"] == "own"]
    own += [ana.get("/api/brain/find", params={"text": SECRET}).json()[0]["id"]]
    for path in (
        "find?text=xylo",
        *(f"thing?id={each}" for each in own),
        "gaps",
        "hypotheses",
        "feelings",
        "rulings",
        "review",
    ):
        assert ("neighbour" if "member" in path else SECRET) in ana.get(f"/api/brain/{path}").text, path
        seen = ben.get(f"/api/brain/{path}{'&' if '?' in path else '?'}user={ANA}")
        assert seen.status_code == (400 if "thing" in path else 200)
        assert SECRET not in seen.text, path
        assert "neighbour" not in seen.text, path
    assert "your question" in ana.get("/api/brain/state").text
    for path in ("beginnings", "learner", "learner/map", "state"):
        seen = ben.get(f"/api/brain/{path}").raise_for_status().text
        assert not [each for each in (SECRET, own[0], "your question") if each in seen], path
    assert ben.post("/api/brain/review", json={"id": item, "decision": "accept"}).status_code == 400
    assert ana.post("/api/brain/review", json={"id": item, "decision": "reject"}).status_code == 200


@pytest.mark.parametrize(
    "query", ["find?text=+", "thing?id=", "thing?id=x&most=0", "thing?id=x&as_of=2027-01-01T00:00"]
)
def test_bad_input_gets_one_line(console, query):
    refused = console.client(BEN).get(f"/api/brain/{query}")
    assert refused.status_code in (400, 422)
    assert "\n" not in refused.json()["detail"]


def test_exploring_by_keyboard_and_through_time(house, visit):
    house.ask("I live in Elbonia", user="brain-cy")
    page = visit("brain-cy", "brain")
    heading, leaves = page.locator(".brain-heading h2"), page.locator(".brain-leaf")
    page.get_by_role("combobox").fill("elbon")
    page.keyboard.press("Enter")
    expect(page.locator(".brain-centre")).to_be_focused()
    expect(page.locator(".brain-leaf.is-overruled")).to_contain_text("Bogton")
    page.get_by_label("the sources for Mudville").click()
    expect(page.locator("details[open]")).to_contain_text("gazetteer · 90% · retrieved")
    page.get_by_role("slider").press("Home")
    expect(page.get_by_text("MAX knew nothing of this then")).to_be_visible()
    page.get_by_role("slider").press("ArrowRight")
    expect(leaves.filter(has_text="Mudville")).to_be_visible()
    expect(page.locator(".brain-leaf.is-overruled, .brain-leaf.is-own")).to_have_count(0)
    page.get_by_role("slider").press("End")
    expect(page.locator(".brain-leaf.is-own")).to_have_count(1)
    leaves.filter(has_text="Mudville").focus()
    house.ask("forget where I live", user="brain-cy")
    expect(page.locator(".brain-leaf.is-own")).to_have_count(0)
    expect(leaves.filter(has_text="Mudville")).to_be_focused()
    page.get_by_role("button", name="located in this: 6 more").click()
    page.get_by_role("dialog").get_by_role("link", name="Thorp 9").click()
    expect(heading).to_have_text("Thorp 9")
    expect(page.locator(".brain-centre")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(heading).to_have_text("Elbonia")
    page.go_back()
    expect(heading).to_have_text("Thorp 9")


def test_every_panel_shows_markup_as_text_on_a_phone(console, house, visit):
    user = "brain-di"
    for said in (f"My motto is {HOSTILE}", f"who invented {HOSTILE}?"):
        house.ask(said, user=user)
    console.resident(user).morality.judge(f"compact {HOSTILE}")
    console.resident(user).cognition.judge(f"Elbonia has a {HOSTILE}")
    quarantine(house, user, f"My cat is called Tibs {HOSTILE}", HOSTILE)
    note = house.work("add_note", user=user, kind="learned", text=f"The ledger uses {HOSTILE}")["id"]
    house.work("propose_promotion", user=user, id=note, reason=HOSTILE)
    page = visit(user, "brain", width=360)

    def shows(*selectors):
        for selector in selectors:
            expect(page.locator(selector).filter(has_text="<script>").first).to_be_attached()
        assert_inert(page)
        assert page.evaluate("[...document.querySelectorAll('html, main')].every(e => e.scrollWidth <= e.clientWidth)")

    for text, parts in {
        "zed": (".brain-centre", ".brain-relation", ".brain-witnesses", ".brain-slider"),
        "motto": (),
    }.items():
        page.get_by_role("combobox").fill(text)
        page.get_by_role("option").first.click()
        expect(page.locator(".brain-heading")).to_contain_text(text, ignore_case=True)
        shows(".brain-leaf", ".brain-value", *parts)
    for tab, parts in {
        "Gaps": [".card:has(h2:text-is('Gaps'))", ".card:has(h2:text-is('Hypotheses'))"],
        "Emotion": [".brain-said"],
        "Lenses": [".brain-entry"],
    }.items():
        page.get_by_role("tab", name=tab).click()
        shows(*parts)
    page.get_by_label("A dilemma").fill(f"Is it wrong to tell a white lie? {HOSTILE}")
    page.keyboard.press("Enter")
    expect(page.locator(".brain-lens")).to_have_count(6)
    page.get_by_role("tab", name="Review").click()
    shows(".brain-entry:has-text('quarantined')", ".brain-entry:has-text('promotion')")
    page.get_by_role("button", name="Reject").last.click()
    expect(page.locator(".brain-entry")).to_have_count(1)
    page.get_by_role("button", name="Accept").click()
    expect(page.get_by_text("Nothing awaits you")).to_be_visible()
    kept = str(house.held(user))
    assert ("Tibs" in kept, "ledger" in kept) == (True, False)


def test_the_map_is_honestly_empty_and_then_leads_to_the_explorer(console, house, visit):
    """Training takes seconds, so here the learner's replies are made up. Its own tests draw a real map."""
    page = visit(BEN, "brain/learner")
    expect(page.get_by_text("It has not learned anything yet")).to_be_visible()
    node = console.resident(BEN).explorer.find("zed")[0]
    drawn = EmbeddingMap(
        things=1, kinds=[HOSTILE], spots=[Spot(id=node.id, name=node.name, kind=HOSTILE, x=0.5, y=0.5)]
    )
    status = LearnerStatus(state="up to date", detail=HOSTILE, facts=1).model_dump(mode="json")
    studies = [{"time": "2027-03-01T12:00Z", "facts": 1, "held_out": {"hits1": n / 4, "hits10": 1}} for n in (1, 2)]
    page.route("**/learner/start", lambda route: route.fulfill(json=status))
    page.route("**/api/brain/learner", lambda route: route.fulfill(json={"status": status, "studies": studies}))
    page.route("**/learner/map", lambda route: route.fulfill(json=drawn.model_dump()))
    page.get_by_role("button", name="Learn now").click()
    expect(page.get_by_role("img", name="from 25% at Study 1 to 50% at Study 2")).to_be_attached()
    page.locator(".brain-map circle").hover()
    expect(page.locator(".brain-tip")).to_contain_text("Zed <script>")
    assert_inert(page)
    page.locator(".brain-map").click()
    expect(page.locator(".brain-heading")).to_contain_text("Zed")
