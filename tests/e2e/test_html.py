"""The HTML report, in headless Chromium."""

import re

from browser import MARKUP, browse, needs_chromium
from twin_jobs import TWINS, line_of, twin_job

pytestmark = needs_chromium

READER = """
const canvas = document.querySelector(".tracks canvas");
const details = () => document.querySelector(".details").innerText;
const chosen = () => document.querySelector(".chosen")?.lastChild.textContent ?? null;
const press = (...keys) => keys.forEach((key) =>
  document.querySelector(".timeline").dispatchEvent(new KeyboardEvent("keydown", {key})));
const choose = (name, value) => {
  const menu = document.querySelector(`[aria-label="The ${name} to show"]`);
  menu.value = value;
  menu.dispatchEvent(new Event("change"));
};

press("Home");
const whole = canvas.toDataURL();
press("+");
seen.zooms = canvas.toDataURL() !== whole;
press("Home");
seen.fits = canvas.toDataURL() === whole;

const box = canvas.getBoundingClientRect();
const at = {clientX: box.left + box.width * 0.6, clientY: box.top + 30};
canvas.dispatchEvent(new PointerEvent("pointermove", at));
seen.tip = document.querySelector(".tip").textContent;
canvas.setPointerCapture = () => {};
for (const event of ["pointerdown", "pointerup", "pointerleave"])
  canvas.dispatchEvent(new PointerEvent(event, at));
canvas.dispatchEvent(new WheelEvent("wheel", {...at, deltaY: -800, cancelable: true}));
seen.clicked = details();

press("Escape");
seen.escaped = details();
choose("core", "vector core 1");
choose("pipe", "mte2");
seen.steps = Array.from({length: 4}, () => (press("ArrowRight"), details()));
press("Enter");
seen.entered = chosen();
history.back();
await next(window, "popstate");
seen.after_back = chosen();

const rates = timeline.gb_per_s, peak = (name) => Math.max(...rates[name]);
const both = rates["HBM read"].map((rate, bin) => rate + rates["HBM write"][bin]);
seen.curves = [Math.max(...both) / chip.hbm_gb_per_s,
  peak("L2 read") / chip.l2_gb_per_s, peak("L2 write") / chip.l2_gb_per_s];
"""


def test_the_timeline_by_pointer_and_keyboard_with_markup_in_its_names(work):
    source = TWINS.read_text().replace("// no_overlap", f"// {MARKUP}")
    kernel = work.write("<b>'&.c", source)
    twin_job(work, "no_overlap", blocks=48, kernel=kernel)
    job = work.write("job.json", {**work.json("job.json"), "name": MARKUP})
    report = work.run(job, "--html=page.html")
    seen = browse(work, READER)
    for part in ["Advice", "Bottlenecks", "Stalls", "Roofline", "GM → UB", "Buffers", MARKUP]:
        assert part in seen["text"]
    assert f"{report['cycles']:,} cycles" in seen["text"]
    assert f"<b>'&.c:{line_of('no_overlap')}" in seen["text"]

    assert seen["zooms"] and seen["fits"]
    assert "vector core 0, vector" in seen["tip"]
    assert re.search(r"on vector core 0, vector: [\d,]+ cycles from .*&\.c:\d+", seen["clicked"])
    assert seen["escaped"] == "No slice is selected."
    assert len(set(seen["steps"])) == 4
    assert all("on vector core 1, mte2" in step for step in seen["steps"])
    assert any(re.match("copy_gm_to_ub .* It waits for vector", step) for step in seen["steps"])
    assert seen["entered"].strip() in seen["steps"][-1] and seen["after_back"] is None
    assert 0.25 < max(seen["curves"]) <= 1.001


def test_a_kernel_that_only_copies_gets_bandwidths_within_the_peaks(work):
    work.run(twin_job(work, "small_copies", 0, blocks=48), "--html=page.html")
    seen = browse(work, READER)
    assert "Bandwidth\n" in seen["text"] and "Roofline" not in seen["text"]
    assert 0.5 < max(seen["curves"]) <= 1.001


def test_a_large_run_makes_a_page_of_bounded_size(work):
    report = work.run(
        twin_job(work, "endless", blocks=48), "--html=page.html", "--max-cycles=4e6", code=3
    )
    assert report["pipes"]["mte2"]["instructions"] > 300_000
    assert (work.path / "page.html").stat().st_size < 4 << 20
    text = browse(work)["text"]
    assert "error: timeout" in text and "Some tracks show only how busy" in text
