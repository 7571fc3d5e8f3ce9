"""The parts that every view is made of."""

from max3.actors.machine.room import size

LOADS = """async () => {
  const [{ load }, { h }] = await Promise.all([import("/assets/lib/ui.js"), import("/assets/lib/dom.js")]);
  const [place, drawn, commands] = [h("div"), [], []];
  const render = (data) => (drawn.push(data), h("p", data));
  for (const data of ["a", "a", "b", new Error("Run `max3 up`."), "b"]) {
    await load(place, () => (data instanceof Error ? Promise.reject(data) : data), render);
    commands.push(place.querySelector("code")?.textContent);
  }
  return [drawn, commands];
}"""


def test_a_part_is_drawn_again_only_after_a_change_or_a_failure(visit):
    drawn, commands = visit("parts-ana", "api").evaluate(LOADS)
    assert drawn == ["a", "b", "b"]
    assert commands == [None, None, None, "max3 up", None]


def test_sizes_and_names_are_written_as_elsewhere(visit):
    page, count = visit("parts-ana", "api"), 21_700_000_000
    assert page.evaluate(f"import('/assets/lib/format.js').then(({{ bytes }}) => bytes({count}))") == size(count)
    page.keyboard.press("?")
    assert page.get_by_role("dialog").get_attribute("aria-label") == "Signed in as Parts-Ana"


def test_a_phone_shows_every_tab(visit):
    page = visit("parts-ana", "brain/review", width=360, theme="phosphor")
    boxes = [tab.bounding_box() for tab in page.get_by_role("tab").all()]
    assert len(boxes) == 6
    assert all(0 <= box["x"] <= 360 - box["width"] for box in boxes)
