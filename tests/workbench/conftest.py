import pytest

from tests.output.conftest import browser  # noqa: F401
from tests.registries.conftest import registries  # noqa: F401


@pytest.fixture
def page(browser):  # noqa: F811
    """A tab of a small laptop. No script may fail in it, and it may ask no other host."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    faults, context = [], browser.new_context(viewport={"width": 1280, "height": 640})
    context.on("weberror", lambda failure: faults.append(failure.error.stack))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    own = ("http://127.0.0.1:", "blob:http://127.0.0.1:")
    context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield context.new_page()
    context.close()
    assert faults == []
