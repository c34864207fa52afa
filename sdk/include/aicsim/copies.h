/* Structs in a named memory, which clang's own constructors and assignments refuse. aicsim-cc
 * writes `aic_load{} = object` to read one, and `to |= aic_store{} = from` to assign. As
 * assignments, they need no bracket at the end of the expression. */
#ifndef AICSIM_COPIES_H
#define AICSIM_COPIES_H

#include "aicsim/qualifiers.h"

#define AIC_COPYING __host_aicore__ __forceinline__

template <typename T> AIC_COPYING T *aic_plain(AIC_ANY T *object) {
    return (T *)object;
}

template <typename T> struct aic_stored {
    T *value;
};

/* NOLINTBEGIN(misc-unconventional-assign-operator) */
struct aic_load {
    template <typename T> AIC_COPYING auto &operator=(T &&object) { return *aic_plain(&object); }
};

struct aic_store {
    template <typename T> AIC_COPYING auto operator=(T &&object) {
        auto *value = aic_plain(&object);
        return aic_stored<__remove_pointer(decltype(value))>{value};
    }
};
/* NOLINTEND(misc-unconventional-assign-operator) */

template <typename T, typename U> AIC_COPYING auto &operator|=(T &&to, aic_stored<U> from) {
    return *aic_plain(&to) = *from.value;
}

#endif
