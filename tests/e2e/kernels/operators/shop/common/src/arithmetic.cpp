#include "rounding.h"

namespace shop {
int64_t ceil_div(int64_t count, int64_t parts) {
    return (count + parts - 1) / parts;
}
} // namespace shop
