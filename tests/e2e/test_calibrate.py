"""`aicsim calibrate`, on a card that is a chip with other figures."""

import pytest

CARD = ["--set=chip.hbm.efficiency=0.6", "--set=chip.launch.crowd_cycles=150"]
SIZES = {"tiny": 12, "small": 100, "large": 2000}
TIMELINE = "Task ID,Op Name,Task Start Time(us),Task Duration(us)\n"


def write_job(work, name, pieces):
    base = work.root / "tests" / "accuracy" / "kernels" / "tiles.json"
    return work.write(f"{name}.json", {"extends": str(base), "parameters": {"pieces": pieces}})


def time_of(work, job, *options):
    return work.run(job, "--timing-only", *options)["time_us"]


def test_the_refitted_chip_predicts_a_job_that_was_not_measured(work):
    operands = []
    for name, pieces in SIZES.items():
        job = write_job(work, name, pieces)
        line = f"relu_0,vector,{time_of(work, job, *CARD):.3f},20,1850\n"
        heading = "Op Name,Op Type,Task Duration(us),Block Dim,Current Freq\n"
        operands += [job, work.write(f"{name}.csv", heading + line)]
    work.command("aicsim", "calibrate", *operands, "--save=card.json", "--json=fit.json")
    kernels = work.json("fit.json")["kernels"]
    assert max(abs(k["simulated_us"] / k["measured_us"] - 1) for k in kernels) > 0.15
    assert all(k["refitted_us"] == pytest.approx(k["measured_us"], rel=0.05) for k in kernels)
    other = write_job(work, "other", 700)
    on_card = time_of(work, other, *CARD)
    assert time_of(work, other, "--chip=card.json") == pytest.approx(on_card, rel=0.05)


@pytest.mark.parametrize(
    ("text", "start", "measured"),
    [
        (TIMELINE + "0,relu,1\t,9.5\n1,other,2\t,50\n", "cold", 9.5),
        (TIMELINE + "0,other,1,7\n1,_Z4reluPh,1,9.5\n2,_Z4reluPh,2,2\n3,_Z4reluPh,3,3\n", "hot", 3),
        ("\ufeffOp Name;Task Duration(μs)\r\nrenamed;4,5\r\n\r\n", "warm", 4.5),
    ],
)
def test_a_file_says_how_it_was_measured(work, text, start, measured):
    job, times = write_job(work, "job", 12), work.write("times.csv", text)
    work.command("aicsim", "calibrate", job, times, "--json=fit.json")
    [kernel] = work.json("fit.json")["kernels"]
    assert (kernel["start"], kernel["measured_us"]) == (start, measured)


@pytest.mark.parametrize(
    ("text", "operands", "message"),
    [
        ("a,b\n1,2\n", "job.json times.csv", "expected the columns 'Op Name'"),
        (TIMELINE + "0,relu,1,N/A\n", "job.json times.csv", "times.csv:2: the task's duration"),
        (TIMELINE + "0,a,1,2\n0,b,1,2\n", "job.json times.csv", "the tasks in times.csv are a, b"),
        (TIMELINE + "0,relu,1,2\n", "times.csv job.json", "name the job"),
        (TIMELINE + "0,relu,1,2\n", "job.json job.json times.csv", "a file of its own"),
        (TIMELINE + "0,relu,1,2\n", "job.json times.csv --save=times.csv", "times.csv"),
    ],
)
def test_bad_input_is_refused_with_its_cause(work, text, operands, message):
    write_job(work, "job", 12)
    times = work.write("times.csv", text)
    assert message in work.command("aicsim", "calibrate", *operands.split(), code=2).stderr
    assert times.read_text() == text
