import shutil

import pytest

from tests.support import need


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    need(chromium := shutil.which("chromium") or shutil.which("chromium-browser"), "chromium")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--no-pings"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)
