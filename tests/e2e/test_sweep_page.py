"""The page of a sweep, in headless Chromium."""

import csv
import re

from browser import MARKUP, browse, needs_chromium
from copy_jobs import copy_job

pytestmark = needs_chromium

READER = """
const table = () =>
  all("#designs tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent));
Object.assign(seen, {rows: table(), fronts: []});
const chooser = document.querySelector("#fronts select");
for (const option of chooser.options) {
  option.selected = true;
  chooser.dispatchEvent(new Event("change"));
  seen.fronts.push(all("#fronts svg").map((plot) =>
    [...plot.querySelectorAll(".front")].map((dot) => dot.ariaLabel.split("\\n")[0])));
}
all("#fronts circle")[0].dispatchEvent(new PointerEvent("pointerenter"));
seen.tip = document.querySelector(".tip").textContent;
seen.bars = all("#sensitivity section").map((section) => section.querySelectorAll("tr").length);
const filter = document.querySelector("#designs input");
filter.value = "n=1K chip.buffers.l1=2x";
filter.dispatchEvent(new Event("input"));
for (const twice of [1, 2]) all("#designs th button")[1].click();
seen.sorted = table().map((row) => row[1]);
"""


def test_fronts_tips_sensitivity_and_the_table(work):
    job = work.write("job.json", copy_job(name=MARKUP))
    varied = ["--vary=n=1K,4K", "--vary=chip.hbm.gb_per_s=1..40", "--vary=chip.buffers.l1=1x,2x,7"]
    work.command("aicsim", "sweep", job, *varied, "--csv=all.csv", "--html=page.html")
    with open(work.path / "all.csv", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["status"] == "ok"]
    seen = browse(work, READER)

    def front(size, cost):
        points = {
            " ".join(f"{key}={row[key]}" for key in list(row)[:3]): (
                float(row["time_us"]),
                float(row[cost]),
            )
            for row in rows
            if row["n"] == size
        }
        return {
            name
            for name, own in points.items()
            if not any(p[0] <= own[0] and p[1] <= own[1] and p != own for p in points.values())
        }

    for size, plots in zip(["1K", "4K"], seen["fronts"], strict=True):
        assert [set(plot) for plot in plots[-2:]] == [
            front(size, cost) for cost in ["on_chip_bytes", "hbm_gb_per_s"]
        ]
    assert "The base chip is 910b1" in seen["text"] and "80 failed" in seen["text"]
    assert re.search(r"bottleneck: \w+\n.*on-chip memory: [\d.]+ MiB", seen["tip"], re.DOTALL)
    assert seen["bars"] == [40, 2, 2]
    assert len(seen["rows"]) == 160
    assert seen["sorted"] == [str(value) for value in range(40, 0, -1)]
