/* Another name for acl/acl.h. */
#include "acl/acl.h"
