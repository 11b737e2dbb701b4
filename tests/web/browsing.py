"""What the browser tests do with a page."""

import shutil

import pytest
from playwright.sync_api import expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium")
expect.set_options(timeout=20_000)

_SETTLED = """async () => {
    const isBusy = () => document.body.ariaDisabled || document.querySelector("[aria-busy]");
    while (isBusy()) await new Promise((done) => setTimeout(done, 10));
}"""
# Playwright's own click takes several frames. This too fails if a finger would miss.
_TAP = f"""async (target) => {{
    await ({_SETTLED})();
    target.scrollIntoView({{ block: "center", inline: "center" }});
    const {{ x, y, width, height }} = target.getClientRects()[0];
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!target.contains(hit)) throw new Error(`${{target.outerHTML}} cannot be hit`);
    hit.dispatchEvent(new MouseEvent("click", {{ bubbles: true, cancelable: true, detail: 1 }}));
    await ({_SETTLED})();
}}"""
_SMALL = """(all) => all
    .filter((each) => each.checkVisibility() && !each.closest("keeper-board"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""


def button(page, name):
    """Find a button of the open sheet, if there is one."""
    within = page.locator("dialog[open], body:not(:has(dialog[open]))")
    return within.get_by_role("button", name=name, exact=True)


def field(page, key):
    return page.locator(f"fieldset[name='{key}']")


def settled(page):
    """Playwright would wait for this too, but it looks only twice a second."""
    page.evaluate(_SETTLED)


def tap(page, *targets):
    """Tap each in turn. A string is a button's name."""
    for target in targets:
        (button(page, target) if isinstance(target, str) else target).evaluate(_TAP)


def fits(page):
    test = "e => e.scrollWidth <= innerWidth && e.scrollHeight <= innerHeight"
    return page.locator("html").evaluate(test)


def small_targets(page):
    return page.locator("button, input, summary").evaluate_all(_SMALL)
