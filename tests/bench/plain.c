/* Plain optimised C for the jobs that the benchmark gives the simulator. Like it, each reads its
 * inputs from files and leaves its outputs in memory.
 *
 *     bench-plain JOB NUMBER FILE...
 *     bench-plain random KIND COUNT FILE      writes an input */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void *data;
    size_t bytes;
} tensor;

static void *allocate(size_t bytes) {
    void *memory = calloc(bytes, 1);
    if (!memory)
        abort();
    return memory;
}

static tensor read_tensor(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END))
        abort();
    tensor input = {.bytes = ftell(file)};
    input.data = allocate(input.bytes);
    if (fseek(file, 0, SEEK_SET) || fread(input.data, 1, input.bytes, file) != input.bytes)
        abort();
    fclose(file);
    return input;
}

/* The compiler must believe that an output is used. */
static void finish(void *output) {
    __asm__ volatile("" : : "r"(output) : "memory");
    free(output);
}

static void feeds_repeat(size_t y_rows, const tensor *inputs) {
    const int32_t *counts = inputs[1].data;
    size_t rows = inputs[1].bytes / sizeof *counts, row_bytes = inputs[0].bytes / rows;
    char *y = allocate(y_rows * row_bytes), *next = y;
    for (size_t row = 0; row < rows; row++)
        for (int32_t i = 0; i < counts[row]; i++, next += row_bytes)
            memcpy(next, (const char *)inputs[0].data + row * row_bytes, row_bytes);
    memset(next, 0, y + y_rows * row_bytes - next);
    finish(y);
}

static void gather_mask(size_t n, const tensor *inputs) {
    const float *src = inputs[0].data;
    const uint8_t *mask = inputs[1].data;
    float *dst = allocate(n * sizeof *dst);
    size_t kept = 0;
    for (size_t i = 0; i < n; i++) {
        dst[kept] = src[i];
        kept += mask[i] != 0;
    }
    memset(dst + kept, 0, (n - kept) * sizeof *dst);
    finish(dst);
}

/* Inserts each element that beats the eighth best so far. */
static void top8(size_t n, const tensor *inputs) {
    enum { K = 8 };
    size_t rows = inputs[0].bytes / sizeof(float) / n;
    struct {
        float value;
        int32_t index;
    } *all = allocate(rows * K * sizeof *all), *best = all;
    for (const float *x = inputs[0].data; rows--; x += n, best += K)
        for (size_t i = 0; i < n; i++) {
            if (i >= K && x[i] <= best[K - 1].value)
                continue;
            size_t place = i < K ? i : K - 1;
            for (; place > 0 && x[i] > best[place - 1].value; place--)
                best[place] = best[place - 1];
            best[place].value = x[i];
            best[place].index = (int32_t)i;
        }
    finish(all);
}

static void add(size_t n, const tensor *inputs) {
    const _Float16 *x = inputs[0].data, *y = inputs[1].data;
    _Float16 *z = allocate(n * sizeof *z);
    for (size_t i = 0; i < n; i++)
        z[i] = x[i] + y[i];
    finish(z);
}

static void gelu(size_t n, const tensor *inputs) {
    const float *x = inputs[0].data;
    float *y = allocate(n * sizeof *y);
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] / (1 + expf(-1.5957691F * (x[i] + 0.044715F * x[i] * x[i] * x[i])));
    finish(y);
}

static void swish(size_t n, const tensor *inputs) {
    const float *x = inputs[0].data;
    float *y = allocate(n * sizeof *y);
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] / (1 + expf(-x[i]));
    finish(y);
}

enum { ROW = 256 }; /* as in kernels/rows.cpp */

static void softmax(size_t n, const tensor *inputs) {
    const float *x = inputs[0].data;
    float *all = allocate(n * sizeof *all);
    for (float *y = all; y < all + n; x += ROW, y += ROW) {
        float largest = x[0], sum = 0;
        for (size_t i = 0; i < ROW; i++)
            largest = fmaxf(largest, x[i]);
        for (size_t i = 0; i < ROW; i++)
            sum += y[i] = expf(x[i] - largest);
        for (size_t i = 0; i < ROW; i++)
            y[i] /= sum;
    }
    finish(all);
}

static void norm(size_t n, const tensor *inputs) {
    const float *x = inputs[0].data;
    float *y = allocate(n * sizeof *y);
    for (size_t row = 0; row < n; row += ROW) {
        float squares = 0;
        for (size_t i = row; i < row + ROW; i++)
            squares += x[i] * x[i];
        for (size_t i = row; i < row + ROW; i++)
            y[i] = x[i] / sqrtf(squares / ROW + 1e-6F);
    }
    finish(y);
}

static void quantise(size_t n, const tensor *inputs) {
    const float *x = inputs[0].data;
    float *y = allocate(n * sizeof *y);
    for (size_t row = 0; row < n; row += ROW) {
        float step = 0;
        for (size_t i = row; i < row + ROW; i++)
            step = fmaxf(step, fabsf(x[i]) / 127);
        for (size_t i = row; i < row + ROW; i++)
            y[i] = rintf(x[i] / step) * step;
    }
    finish(y);
}

static void running_sum(size_t n, const tensor *inputs) {
    const float *x = inputs[0].data;
    float *y = allocate(n * sizeof *y), sum = 0;
    for (size_t i = 0; i < n; i++)
        y[i] = sum = x[i] + (i % ROW ? sum : 0);
    finish(y);
}

static int write_random(const char *kind, size_t count, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return 1;
    char letter = strcmp(kind, "f16") == 0 ? 'h' : kind[0];
    uint64_t state = count;
    while (count--) {
        state = state * UINT64_C(6364136223846793005) + 1;
        float real = (float)(state >> 40) / (1 << 23) - 1;
        if (letter == 'f')
            fwrite_unlocked(&real, sizeof real, 1, file);
        else if (letter == 'h')
            fwrite_unlocked(&(_Float16){(_Float16)real}, sizeof(_Float16), 1, file);
        else if (letter == 'c') /* counts, which average 7.5 */
            fwrite_unlocked(&(int32_t){(int32_t)(state >> 60)}, sizeof(int32_t), 1, file);
        else
            putc_unlocked(real > 0, file);
    }
    return fclose(file) != 0;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(size_t number, const tensor *inputs);
        int inputs;
    } jobs[] = {
        {"feeds_repeat", feeds_repeat, 2},
        {"gather_mask", gather_mask, 2},
        {"topk", top8, 1},
        {"add", add, 2},
        {"gelu", gelu, 1},
        {"swish", swish, 1},
        {"softmax", softmax, 1},
        {"norm", norm, 1},
        {"quantise", quantise, 1},
        {"running_sum", running_sum, 1},
    };
    if (argc == 5 && strcmp(argv[1], "random") == 0)
        return write_random(argv[2], strtoull(argv[3], NULL, 10), argv[4]);
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (argc != 3 + jobs[i].inputs || strcmp(argv[1], jobs[i].name) != 0)
            continue;
        tensor inputs[2] = {0};
        for (int input = 0; input < jobs[i].inputs; input++)
            inputs[input] = read_tensor(argv[3 + input]);
        jobs[i].run(strtoull(argv[2], NULL, 10), inputs);
        free(inputs[0].data);
        free(inputs[1].data);
        return 0;
    }
    return 2;
}
