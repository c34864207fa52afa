/* What the chip is like, and half-precision numbers. */
#include "sdk/host/acl/runtime.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

float aclFloat16ToFloat(aclFloat16 value) {
    _Float16 number;
    memcpy(&number, &value, sizeof number);
    return (float)number;
}

aclFloat16 aclFloatToFloat16(float value) {
    _Float16 number = (_Float16)value;
    aclFloat16 bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

aclError aclrtGetRunMode(aclrtRunMode *mode) {
    AIC_TRY(aic_acl_needs(mode, __func__));
    *mode = ACL_HOST;
    return ACL_SUCCESS;
}

double aclsimChipNumber(const char *path) {
    aicsim_error error;
    double value;
    if (!aicsim_chip_get(aic_device_chip(), path, &value, &error))
        aic_give_up(AICSIM_BAD_INPUT, &error);
    return value;
}

int aclsimChipHas(const char *path, const char *name) {
    return aicsim_chip_has(aic_device_chip(), path, name);
}

/* The chip file's path for an attribute, or NULL. */
static const char *path_of(aclrtDevAttr attribute) {
    switch (attribute) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM:
        return "cube_cores";
    case ACL_DEV_ATTR_VECTOR_CORE_NUM:
        return aclsimChipNumber("coupled") == 0 ? "vector_cores" : "cube_cores";
    case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE:
        return "buffers.ub";
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
        return "hbm.size";
    case ACL_DEV_ATTR_L2_CACHE_SIZE:
        return "l2.size";
    case ACL_DEV_ATTR_NPU_ARCH:
        return "arch";
    default:
        return NULL;
    }
}

aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t *value) {
    AIC_TRY(aic_acl_needs(value, __func__));
    AIC_TRY(aic_acl_is_device((int32_t)device));
    if (!path_of(attribute))
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "device attribute %d is not supported",
                            attribute);
    *value = (int64_t)aclsimChipNumber(path_of(attribute));
    return ACL_SUCCESS;
}

/* Chip 910b1 is "Ascend910B1". */
const char *aclrtGetSocName(void) {
    static _Thread_local char name[128];
    const char *chip = aicsim_chip_name(aic_device_chip());
    if (!isdigit((unsigned char)*chip))
        return chip;
    snprintf(name, sizeof name, "Ascend%s", chip);
    for (char *c = name + strlen("Ascend"); *c; c++)
        *c = (char)toupper((unsigned char)*c);
    return name;
}
