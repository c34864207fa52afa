#include "aicsim_functions.h"
