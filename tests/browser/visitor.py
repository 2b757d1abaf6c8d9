"""Drives a page by what a user sees on it."""

from contextlib import contextmanager

from plystep_harness.browser import link

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Visitor:
    def __init__(self, page, server_url):
        self.page = page
        self.server_url = server_url
        self.problems = []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("console", lambda note: "Content Security" in note.text and self.problems.append(note.text))
        page.on("request", self._note_other_hosts)
        self.caption = page.get_by_role("status")
        self.tree = page.get_by_role("textbox", name="Tree", exact=True)
        self.slider = page.get_by_role("slider", name="Step")
        self.error = page.get_by_role("alert")

    def _note_other_hosts(self, request):
        if not request.url.startswith((self.server_url, "data:", "blob:", "file:")):
            self.problems.append(request.url)

    def open(self, request, step, path, wait=True):
        if path is None:
            path = link("games" if "game" in request else "", request, step) if request else ""
        self.page.goto(self.server_url + path)
        if wait:
            self.page.wait_for_selector(".node, .arm, .cell, .plot, .error:not([hidden]), .opblock")

    @contextmanager
    def redrawing(self):
        """Waits until what is done inside has led to a new drawing."""
        old = self.page.wait_for_selector(".stage > .drawing > svg", state="attached")
        yield
        self.page.wait_for_function("old => !old.isConnected", arg=old)

    @contextmanager
    def unanswered(self, endpoint):
        """Inside, calls to this endpoint get no answer."""
        self.page.route(f"**/api/v1/{endpoint}", lambda route: route.abort())
        yield
        self.page.unroute(f"**/api/v1/{endpoint}")

    def paste(self, text):
        with self.redrawing():
            self.tree.fill(text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name, times=1):
        for _ in range(times):
            self.button(name).click()

    def export(self, name):
        self.press("Export")
        with self.page.expect_download() as pending:
            self.press(name)
        return pending.value

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def node(self, node):
        return self.page.locator(f'[data-node="{node}"]')

    def texts(self, selector):
        """Left to right on the page."""
        return self.page.locator(selector).evaluate_all(
            "all => all.sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)"
            ".map(element => element.textContent)"
        )

    @property
    def step(self):
        return int(self.slider.input_value())

    def everything_shown(self):
        return self.page.evaluate(
            "[...document.querySelectorAll('.node, .edge, .chip, .narration, .tally, #pseudocode')]"
            ".map(element => element.outerHTML).sort()"
        )
