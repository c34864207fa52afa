// A client of libaicsim that submits, advances, waits and cancels.
#include <aicsim.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char **argv) {
    aicsim_chip *chip = aicsim_chip_open("910b1", nullptr);
    aicsim_kernel *kernel = aicsim_kernel_open(argv[1], nullptr);
    aicsim *machine = aicsim_create(chip, nullptr, nullptr);
    std::vector<float> ones(512, 1), sums(512);
    const size_t bytes = ones.size() * sizeof(float);
    uint64_t x = aicsim_alloc(machine, "x", bytes, 0, nullptr);
    uint64_t y = aicsim_alloc(machine, "y", bytes, 0, nullptr);
    uint64_t flag = aicsim_alloc(machine, "flag", 4, AICSIM_INITIALISED, nullptr);
    aicsim_argument operands[] = {{&x, 8, false}, {&x, 8, false}, {&y, 8, false}},
                    watched = {&flag, 8, false};
    aicsim_launch_config add = {kernel, "add", AICSIM_CORES_DEFAULT, 8, operands, 3, 0, 0, false};
    aicsim_launch_config spin = {kernel, "spin", AICSIM_CORES_DEFAULT, 1, &watched, 1, 0, 0, false};
    aicsim_copy in = {x, 0, nullptr, ones.data(), bytes, false, 0};
    aicsim_copy out = {0, y, sums.data(), nullptr, bytes, false, 0};
    unsigned other = aicsim_stream_open(machine, nullptr);

    aicsim_task *copied = aicsim_submit_copy(machine, other, &in, nullptr);
    aicsim_task_close(aicsim_submit_event(machine, 0, copied, nullptr));
    aicsim_task *added = aicsim_submit(machine, 0, &add, nullptr);
    aicsim_task *read = aicsim_submit_copy(machine, 0, &out, nullptr);
    uint64_t slices = 0, slice = std::strtoull(argv[2], nullptr, 10);
    for (; !aicsim_task_is_done(read); slices++)
        aicsim_advance(machine, slice, nullptr);
    int status = aicsim_wait(machine, read, nullptr);
    std::printf("%d %g %lu %lu %lu %lu %lu\n", status, sums[511], aicsim_task_end(copied),
                aicsim_task_start(added), aicsim_task_end(added), aicsim_task_end(read), slices);

    aicsim_task *endless = aicsim_submit(machine, other, &spin, nullptr);
    aicsim_advance(machine, 20000, nullptr);
    bool was_done = aicsim_task_is_done(endless);
    aicsim_cancel(machine);
    status = aicsim_wait(machine, endless, nullptr);
    std::printf("%d %d %d\n", was_done, status, aicsim_launch(machine, &add, nullptr));

    aicsim_task_close(aicsim_submit(machine, other, &spin, nullptr));
    aicsim_advance(machine, 20000, nullptr);
    aicsim_destroy(machine);
    for (aicsim_task *task : {copied, added, read, endless})
        aicsim_task_close(task);
    aicsim_kernel_close(kernel);
    aicsim_chip_close(chip);
}
