#pragma once
#include <cstdint>

namespace shop {
int64_t ceil_div(int64_t count, int64_t parts);
}
