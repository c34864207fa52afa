/* Seeded matrices of small integers, whose products are exact in every type, and their plain
 * product on the host. */
#ifndef MATMUL_HARNESS_H
#define MATMUL_HARNESS_H

#include "acl/acl.h"
#include "lib/matmul_intf.h"
#include "tiling/tiling_api.h"

#include <cstdio>
#include <random>
#include <vector>

using namespace AscendC;
namespace host = matmul_tiling;

template <typename T, CubeFormat format = CubeFormat::ND, TPosition position = TPosition::GM,
          LayoutMode layout = LayoutMode::NONE>
using Type = MatmulType<position, format, T, true, layout>;

template <typename T> __aicore__ inline GlobalTensor<T> global(T *start) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(start);
    return tensor;
}

inline int pick(int least, int most) {
    static std::mt19937 generator(1);
    return least + int(generator() % unsigned(most - least + 1));
}

inline int round_up(int value, int unit) {
    return (value + unit - 1) / unit * unit;
}

struct Matrix {
    int rows, columns;
    std::vector<int> values;

    Matrix(int height, int width, int largest = 3)
        : rows(height), columns(width), values(size_t(height) * width) {
        for (int &value : values)
            value = pick(-largest, largest);
    }

    int &at(int row, int column) { return values[size_t(row) * columns + column]; }

    Matrix transposed() {
        Matrix result(columns, rows, 0);
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < columns; column++)
                result.at(column, row) = at(row, column);
        return result;
    }

    /* Both sides must be whole fractals. */
    Matrix in_nz(int width) {
        Matrix result = *this;
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < columns; column++)
                result.values[(column / width * rows + row) * width + column % width] =
                    at(row, column);
        return result;
    }
};

inline Matrix product(Matrix &a, Matrix &b, Matrix *bias = nullptr) {
    Matrix c(a.rows, b.columns, 0);
    for (int row = 0; row < a.rows; row++) {
        int *sums = &c.at(row, 0);
        for (int column = 0; bias && column < b.columns; column++)
            sums[column] = bias->at(0, column);
        for (int k = 0; k < a.columns; k++)
            for (int column = 0, factor = a.at(row, k), *line = &b.at(k, 0); column < b.columns;
                 column++)
                sums[column] += factor * line[column];
    }
    return c;
}

template <typename T> class Device {
public:
    template <typename Value>
    explicit Device(const std::vector<Value> &values) : count_(values.size()) {
        std::vector<T> copy;
        for (const Value &value : values)
            copy.push_back(T(value));
        aclrtMalloc(reinterpret_cast<void **>(&start), bytes(), ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemcpy(start, bytes(), copy.data(), bytes(), ACL_MEMCPY_HOST_TO_DEVICE);
    }
    explicit Device(const Matrix &matrix) : Device(matrix.values) {}
    Device(const Device &) = delete;
    ~Device() { aclrtFree(start); }

    std::vector<T> read() const {
        std::vector<T> values(count_);
        aclrtSynchronizeDevice();
        aclrtMemcpy(values.data(), bytes(), start, bytes(), ACL_MEMCPY_DEVICE_TO_HOST);
        return values;
    }

    /* Prints a line that the test looks for. */
    void expect(const Matrix &matrix, const char *name) const {
        std::vector<T> values = read();
        size_t wrong = 0;
        for (size_t i = 0; i < count_; i++)
            wrong += values[i] != T(matrix.values[i]);
        std::printf("%s %dx%d: %zu wrong\n", name, matrix.rows, matrix.columns, wrong);
    }

    T *start = nullptr;

private:
    size_t bytes() const { return count_ * sizeof(T); }

    size_t count_;
};

/* A tiling for one core, with single slabs. */
inline TCubeTiling tiling_of(int m, int n, int k, int base_m, int base_n, int base_k) {
    TCubeTiling t;
    t.M = t.singleCoreM = m;
    t.N = t.singleCoreN = n;
    t.Ka = t.Kb = t.singleCoreK = k;
    t.baseM = base_m;
    t.baseN = base_n;
    t.baseK = base_k;
    t.isBias = t.usedCoreNum = t.depthA1 = t.depthB1 = t.stepM = t.stepN = t.stepKa = t.stepKb = 1;
    t.dbL0A = t.dbL0B = t.dbL0C = 2;
    return t;
}

#endif
