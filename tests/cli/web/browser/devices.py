"""The family's devices in Chromium, and what their owners do on them."""

from playwright.sync_api import expect

from tests.cli.web.serving import HOME

SMALL_PHONE, PHONE, TABLET = (320, 640), (390, 760), (1024, 768)
LAPTOP, TELEVISION = (1280, 800), (1920, 1080)
PATIENCE = 30_000
OPTIONS = [
    f"--host-resolver-rules=MAP {HOME} 127.0.0.1, MAP 127.0.0.* 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
]

expect.set_options(timeout=PATIENCE)


class House:
    """Opens devices on one table, each with its own cookies, and notes their complaints."""

    def __init__(self, browser, api):
        self.browser, self.api = browser, api
        self.url = api.url.replace("127.0.0.1", HOME)
        self.contexts, self.complaints = [], []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for context in self.contexts:
            context.close()
        assert self.complaints == []

    def stranger(self, size=PHONE, path="/", **options):
        context = self.browser.new_context(
            base_url=self.url,
            viewport={"width": size[0], "height": size[1]},
            has_touch=size[0] <= TABLET[0],
            **options,
        )
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._hear)
        page.goto(path)
        return page

    def gamemaster(self, size=LAPTOP):
        return self._entered(self.api.token, size)

    def player(self, *names, size=PHONE):
        return self._entered(self.api.admit(*names).token, size)

    def television(self, size=TELEVISION):
        return self._entered(self.api.admit(role="screen").token, size)

    def play(self, lines):
        for line in lines.strip().splitlines():
            self.api.record(line.strip())

    def _entered(self, token, size):
        page = self.stranger(size, f"/enter#{token}")
        page.wait_for_url(lambda url: "/enter" not in url)
        return page

    def _hear(self, message):
        # A refusal's status is logged as a failure, and so is a server that a test has stopped.
        is_failure = message.text.startswith("Failed to load resource")
        is_ours = is_failure and "/assets/" not in message.location["url"]
        if message.type in ("error", "warning") and not (is_ours and "of 50" not in message.text):
            self.complaints.append(message.text)


def press(within, name):
    """Press the button or link with this name, once it takes taps."""
    button, link = (within.get_by_role(it, name=name, exact=True) for it in ("button", "link"))
    button.or_(link).click()


def go(desk, place):
    """Go to one of the gamemaster's pages that is no tab."""
    press(desk.get_by_role("navigation", name="The gamemaster's pages"), "More")
    press(desk.locator(".places"), place)


def unfold(within, words):
    within.locator("summary", has_text=words).first.click()


def begin(page, label):
    """Go from a player's card to the form behind one of its buttons."""
    button = page.locator(".acts a[href]").filter(has=page.get_by_text(label, exact=True))
    button.wait_for(state="attached")
    for fold in page.locator("details").filter(has=button).all():
        if fold.get_attribute("open") is None:
            fold.locator("> summary").click()
    button.click()
    page.wait_for_url("**/play/*")


def answer(page, question, *taps):
    """Answer one question of an act by tapping. A number after a thing is how many of it."""
    group = page.get_by_role("group", name=question)
    for tap in taps:
        if isinstance(tap, int):
            rows = group.locator("[data-item]:visible")
            press(rows.last if rows.count() else group, str(tap))
        else:
            group.locator(f'label:has(b:text-is("{tap}")), label:has(bdi:text-is("{tap}"))').click()


def send(page):
    """Send an act's form, and wait to be back at the card."""
    page.locator(".go button").click()
    expect(page.locator("#card")).to_be_visible()


def last_entry(game):
    """Give the newest entry's summary."""
    return game.value("SELECT summary FROM entries ORDER BY entry DESC LIMIT 1")


def type_line(desk, line):
    desk.get_by_label("A command").fill(line)
    desk.get_by_label("A command").press("Enter")
