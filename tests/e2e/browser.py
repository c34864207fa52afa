"""Opens a page of aicsim's in headless Chromium, with a script that uses it as a reader would."""

import json
import os
import re
import shutil
from base64 import b64decode
from urllib.parse import unquote

import pytest

CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--enable-logging=stderr",
    "--virtual-time-budget=5000",
    "--window-size=1200,900",
    "--allow-file-access-from-files",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]
MARKUP = "</div></script><img src=x onerror=console.error(1)><!--"

# A window cannot be as narrow as a phone, so the page is also opened in frames of these widths.
FRAME = """<script>
const all = (selector, page = document) => [...page.querySelectorAll(selector)];
const next = (target, event) => new Promise((then) => target.addEventListener(event, then));
async function overflows(width) {
  const frame = Object.assign(document.createElement("iframe"), {src: "page.html", width});
  document.body.append(frame);
  await next(frame, "load");
  const page = frame.contentDocument;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const boxes = all("section:not(:has(section)), .figures > div, .controls > *:not(.note)", page)
    .map((part) => [part, part.getBoundingClientRect()]);
  const overlaps = boxes.some(([a, one]) =>
    boxes.some(([b, other]) => !a.contains(b) && !b.contains(a) && overlap(one, other)));
  return overlaps || page.documentElement.scrollWidth > page.documentElement.clientWidth;
}
setTimeout(async () => {
  const seen = {text: document.querySelector("main").innerText};
  READER
  seen.overflows = [await overflows(900), await overflows(375)];
  document.body.append(`seen:${btoa(encodeURIComponent(JSON.stringify(seen)))}`);
}, 500);
</script></body>"""

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")


def browse(work, reader=""):
    """Returns the text of page.html, and whatever else `reader` has put into `seen`."""
    page = (work.path / "page.html").read_text()
    assert not re.search(r"<(link|img|iframe)|<script [^>]*src|url\(|@import", page)
    copy = work.write("read.html", page.replace("</body>", FRAME.replace("READER", reader)))
    user_data = f"--user-data-dir={work.path / 'chromium'}"
    done = work.command(CHROMIUM, *FLAGS, user_data, "--dump-dom", copy.as_uri())
    logged = [line for line in done.stderr.splitlines() if ":CONSOLE" in line]
    assert not logged, logged
    seen = json.loads(unquote(b64decode(re.search(r"seen:([\w+/=]+)", done.stdout)[1])))
    assert not re.search("NaN|undefined|Infinity", seen["text"])
    assert seen["overflows"] == [False, False]
    return seen
