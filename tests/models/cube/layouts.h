/* The fractal layouts, as the offset in elements of row r and column c. */
#ifndef TESTS_CUBE_LAYOUTS_H
#define TESTS_CUBE_LAYOUTS_H

#include "isa/numbers/numbers.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <string.h>

static inline size_t up(size_t count, size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/* c0 is the columns in a fractal. L0B holds the NZ of the transpose. */
static inline size_t nz(size_t r, size_t c, size_t rows, size_t c0) {
    return c / c0 * up(rows, 16) * c0 + r * c0 + c % c0;
}

static inline size_t zz(size_t r, size_t c, size_t columns, size_t c0) {
    return (r / 16 * (up(columns, c0) / c0) + c / c0) * 16 * c0 + r % 16 * c0 + c % c0;
}

static inline uint64_t element_at(rig *rig, aic_space space, uint64_t address, size_t index,
                                  unsigned bits) {
    return aic_get_element(rig_at(rig, space, address), index, bits);
}

/* Check's own assertions record each success, which is too slow for every element. */
#define EXPECT_ELEMENT(got, expected, r, c)                                            \
    do {                                                                               \
        uint64_t got_ = (got), expected_ = (expected);                                 \
        if (got_ != expected_)                                                         \
            ck_abort_msg("(%zu, %zu) is 0x%llx, not 0x%llx", (size_t)(r), (size_t)(c), \
                         (unsigned long long)got_, (unsigned long long)expected_);     \
    } while (0)

#endif
