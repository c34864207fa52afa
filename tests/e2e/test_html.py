"""The HTML report, in headless Chromium."""

import html
import os
import re
import shutil

import pytest
from twin_jobs import TWINS, line_of, twin_job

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
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]
# Uses the page as a reader would, and logs what it sees.
READER = """<script>setTimeout(() => {
  const canvas = document.querySelector(".tracks canvas");
  const fit = [...document.querySelectorAll("button")].at(-1);
  fit.click();
  const box = canvas.getBoundingClientRect();
  const at = {clientX: box.left + box.width * 0.6, clientY: box.top + 30};
  const whole = canvas.toDataURL();
  canvas.dispatchEvent(new WheelEvent("wheel", {...at, deltaY: -800, cancelable: true}));
  const zooms = canvas.toDataURL() !== whole;
  canvas.dispatchEvent(new PointerEvent("pointermove", at));
  const tip = document.querySelector(".tip").textContent.replaceAll("\\n", " ");
  fit.click();
  const fits = canvas.toDataURL() === whole;
  document.querySelector(".card a, .hot a").click();
  const chosen = document.querySelector(".chosen").lastChild.textContent;
  console.log(`reader: zooms ${zooms}, fits ${fits}, tip ${tip}, chosen ${chosen}`);
}, 500)</script>"""
MARKUP = "</div></script><img src=x onerror=console.error(1)><!--"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")


def browse(work):
    """Returns the text that page.html shows, and what the reader saw. Nothing else is logged."""
    page = (work.path / "page.html").read_text()
    assert not re.search(r"<(link|img|iframe)|<script [^>]*src|url\(|@import", page)
    copy = work.write("read.html", page.replace("</body>", f"{READER}</body>"))
    user_data = f"--user-data-dir={work.path / 'chromium'}"
    done = work.command(CHROMIUM, *FLAGS, user_data, "--dump-dom", copy.as_uri())
    [seen] = [line for line in done.stderr.splitlines() if ":CONSOLE" in line]
    assert "reader: zooms true, fits true" in seen
    main = done.stdout[done.stdout.index("<main>") : done.stdout.index("</main>")]
    assert not re.search("NaN|undefined|Infinity", main)
    return html.unescape(re.sub("<[^>]*>", " ", main)), seen


def test_a_small_run_with_markup_in_its_names(work):
    source = TWINS.read_text().replace("// no_overlap", f"// {MARKUP}")
    kernel = work.write("<b>'&.c", source)
    twin_job(work, "no_overlap", blocks=48, kernel=kernel)
    job = work.write("job.json", {**work.json("job.json"), "name": MARKUP})
    report = work.run(job, "--html=page.html")
    text, seen = browse(work)
    for part in ["Advice", "Timeline", "Stalls", "Roofline", "GM → UB", "Buffers", MARKUP]:
        assert part in text
    assert f"{report['cycles']:,} cycles" in text
    assert f"<b>'&.c:{line_of('no_overlap')}" in text
    assert "vector core 0, vector" in seen and MARKUP in seen


def test_a_large_run_makes_a_page_of_bounded_size(work):
    report = work.run(
        twin_job(work, "endless", blocks=48), "--html=page.html", "--max-cycles=4e6", code=3
    )
    assert report["pipes"]["mte2"]["instructions"] > 300_000
    assert (work.path / "page.html").stat().st_size < 4 << 20
    text, _ = browse(work)
    assert "error: timeout" in text and "Some tracks show only how busy" in text
