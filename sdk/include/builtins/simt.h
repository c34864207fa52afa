/* SIMT is not supported. Libraries have SIMT templates beside their others, so these let them be
 * read. Using one is an error. */
#ifndef AICSIM_BUILTINS_SIMT_H
#define AICSIM_BUILTINS_SIMT_H

#include "builtins/findings.h"

#define LAUNCH_BOUND(threads)

namespace cce {

struct dim3 {
    constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
    uint32_t x, y, z;
};

template <auto function, typename... Arguments> AIC_API void async_invoke(dim3, Arguments &&...) {
    static_assert(sizeof...(Arguments) < 0, "SIMT kernels (cce::async_invoke) are not supported");
}

} // namespace cce

/* It has no definition, so the linker shows this name. */
extern __BLOCK_LOCAL__ const cce::dim3 threadIdx __asm__("threadIdx (SIMT is not supported)");

#endif
