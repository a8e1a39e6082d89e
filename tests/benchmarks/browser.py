"""What a key costs in a browser, and what the extension costs a page with no field."""

import json
import shutil
import time
from statistics import median, quantiles

from tests.benchmarks.drivers import Server
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.clients.browser.driver import PROGRAMS, Browser
from tests.processes import until

WORDS = 25
FRAME_SECONDS = 1 / 60
KEY_SECONDS = 0.15
LOADS = 15
LONG_WORDS = 15_000
SETTINGS = "learning.enabled = false\nphrases.threshold = 0.2"

# These run before and after the content script, in a copy of the extension.
BEFORE = """
var began = performance.now(), pressed, delays = [];
window.addEventListener("keydown", (event) => pressed = event.timeStamp, true);
const draw = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (...values) {
  draw.apply(this, values);
  if (pressed) delays.push(performance.now() - pressed);
  pressed = 0;
};
window.addEventListener("report", () => {
  document.body.dataset.report = JSON.stringify({delays: delays.splice(0), start: ended - began});
});
"""
AFTER = "var ended = performance.now();"
REPORT = "dispatchEvent(new Event('report')), JSON.parse(document.body.dataset.report)"
LOAD_TIME = "performance.getEntriesByType('navigation')[0].domComplete"


def measure(inputs):
    print_heading("The browser: from a key to its ghost text being drawn")
    text = " ".join(inputs.typed(WORDS).split())
    earlier = inputs.prose(LONG_WORDS).replace("<", " ").replace("&", " ")
    paragraphs = "".join(f"<p>{line}</p>" for line in earlier.splitlines())
    pages = {
        "Textarea": "<textarea id=field></textarea>",
        "ProseMirror": "<div id=place></div><script src=/editors.js></script>"
        "<script>editors.prosemirror(place)</script>",
        f"Above a mail of {LONG_WORDS:,} words": "<div id=field contenteditable "
        f"style='height: auto'><div><br></div><blockquote>{paragraphs}</blockquote></div>",
    }
    keys, loads, targets = [], [], []
    for name in filter(lambda name: shutil.which(PROGRAMS[name]), PROGRAMS):
        with _browser(inputs, name).start(with_extension=False) as browser:
            without, _ = _loads(browser, LOAD_TIME)
        with _browser(inputs, name).start() as browser:
            load, script = _loads(browser, f"({REPORT}).start")
            loads.append((name, *map(duration, (without, load, script))))
            for field, page in pages.items():
                delays, round_trips = _keys(browser, page, text, inputs.profile())
                bare = median(round_trips)
                # An answer that comes after the next key is never drawn, and so never timed.
                drawn = f"{len(delays)} / {len(round_trips)}"
                figures = median(delays), quantiles(delays, n=20)[-1], bare
                keys.append((name, field, *map(duration, figures), drawn))
                limit = round(1000 * (3 * bare + FRAME_SECONDS), 1)
                what = f"{name}, {field}: against 3 round trips and a frame"
                targets.append(target(what, 1000 * median(delays), "at most", limit, " ms"))
    print_table(("Browser", "Field", "p50", "p95", "Bare LSP, p50", "Timed, browser / bare"), keys)
    print_table(("A page with no field", "Load without", "Load with", "Content script"), loads)
    print_targets(*targets)


def _browser(inputs, name):
    home = inputs.new_path()
    (home / "config" / "foreword").mkdir(parents=True)
    (home / "config" / "foreword" / "config.toml").write_text(SETTINGS)
    browser = Browser(name, shutil.which, home)
    path = browser.extension / "manifest.json"
    manifest = json.loads(path.read_bytes())
    manifest["content_scripts"][0]["js"] = ["before.js", "content.js", "after.js"]
    path.write_text(json.dumps(manifest))
    path.with_name("before.js").write_text(BEFORE)
    path.with_name("after.js").write_text(AFTER)
    return browser


def _loads(browser, expression):
    """The median seconds to load a page, and the median of an expression in milliseconds."""
    samples = []
    for _ in range(LOADS):
        browser.open("<p>Nothing to write in.</p>" * 200)
        samples.append((browser.evaluate(LOAD_TIME), browser.evaluate(expression)))
    return [median(column) / 1000 for column in zip(*samples, strict=True)]


def _keys(browser, page, text, profile):
    """Types each key in the browser and then to a bare server, so that both see the same load."""
    browser.open("<textarea id=field></textarea>")
    browser.enter()
    browser.type("Thank you very m")
    until(lambda: browser.evaluate(REPORT)["delays"])  # The model has loaded.
    browser.open(page)
    browser.enter()
    bare = []
    with Server(profile) as server:
        server.configure({"learning.enabled": False, "phrases.threshold": 0.2})
        server.ghost_text = True
        server.open()
        server.answer("")
        for key in text:
            browser.type(key)
            time.sleep(KEY_SECONDS)
            began = time.perf_counter()
            if server.answer(key):  # The browser is timed only where there is something to draw.
                bare.append(time.perf_counter() - began)
    return [delay / 1000 for delay in browser.evaluate(REPORT)["delays"]], bare
