/* bench-sgemm M N K: prints the CPU seconds of one sgemm call, without its set-up. */
#include <cblas.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static float *matrix(size_t elements) {
    float *values = malloc(elements * sizeof *values);
    if (!values)
        abort();
    for (size_t i = 0; i < elements; i++)
        values[i] = (float)(i % 251) / 128 - 1;
    return values;
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    int m = atoi(argv[1]), n = atoi(argv[2]), k = atoi(argv[3]);
    float *a = matrix((size_t)m * k), *b = matrix((size_t)k * n), *c = matrix((size_t)m * n);
    clock_t start = clock();
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, c, n);
    printf("%.6f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    free(a);
    free(b);
    free(c);
    return 0;
}
