"""Uses the playground as a person would: by pointer, keyboard and visible labels."""

from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect


class Playground:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def open(self, **link):
        """Loads the page from a link, and waits until it is at rest."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}/#{urlencode(link)}")
        self.settle()
        return self

    def settle(self):
        expect(self["#board"]).to_have_attribute("aria-busy", "false")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, select, value):
        self[f"#{select}"].select_option(value)
        self.settle()

    def place(self, point, flipped=False):
        """A point's place on the screen, worked out without the page's help."""
        self["#board"].scroll_into_view_if_needed()
        box = self["#board"].bounding_box()
        column, row = "abcdefghi".index(point[0]), 9 - int(point[1])
        if flipped:
            column, row = 8 - column, 9 - row
        scale = box["width"] / 980
        return box["x"] + (90 + 100 * column) * scale, box["y"] + (90 + 100 * row) * scale

    def click(self, *points, flipped=False):
        for point in points:
            self.page.mouse.click(*self.place(point, flipped))
        self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*self.place(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.place(end), steps=4)
        self.page.mouse.up()
        self.settle()

    def paste(self, text):
        self.button("Open…").click()
        self["#pasted"].fill(text)
        self.button("Open").click()
        self.settle()

    def points(self, kind):
        """The points that carry a piece or a ring of this class."""
        return sorted(self[f"#board .{kind}"].evaluate_all("nodes => nodes.map(node => node.dataset.point)"))

    @property
    def moves(self):
        return self["#moves button"]

    @property
    def link(self):
        return {
            name: value for name, [value] in parse_qs(urlsplit(self.page.evaluate("location.href")).fragment).items()
        }
