#pragma once
#include "register/op_def_registry.h"

#define SHOP_SELLS(name) OP_ADD(name)
