"""Chromium, logged in to an Airflow."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@contextmanager
def guardian_page(airflow, height=1000):
    """The window, and the page's frame in it."""
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        window = browser.new_page(viewport={"width": 1400, "height": height}, color_scheme="light")
        window.set_default_timeout(60_000)
        window.goto(airflow.url)
        window.fill("input[name=username]", "admin")
        window.fill("input[name=password]", airflow.password)
        window.click("button[type=submit]")
        window.get_by_role("link", name="Guardian RTE").click()
        yield window, window.frame_locator("iframe")
        browser.close()
