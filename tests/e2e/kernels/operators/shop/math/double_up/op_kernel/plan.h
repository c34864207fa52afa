#pragma once
#include "register/op_def_registry.h"

struct Plan {
    uint32_t length;
};
