/* The one device, its contexts, and half-precision numbers. */
#include "sdk/host/acl/runtime.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Contexts hold nothing, so one handle serves for all. */
static char only_context;

aclError aclInit(const char *configPath) {
    (void)configPath;
    return ACL_SUCCESS;
}

aclError aclFinalize(void) {
    return ACL_SUCCESS;
}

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

aclError aclrtGetDeviceCount(uint32_t *count) {
    *count = 1;
    return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t device) {
    if (device != 0)
        return aic_acl_fail(ACL_ERROR_RT_INVALID_DEVICEID,
                            "there is no device %d: only device 0 is simulated, and communication "
                            "between chips is not supported",
                            device);
    return ACL_SUCCESS;
}

aclError aclrtGetDevice(int32_t *device) {
    *device = 0;
    return ACL_SUCCESS;
}

/* The machine stays, because reports cover the whole program. */
aclError aclrtResetDevice(int32_t device) {
    return aclrtSetDevice(device);
}

aclError aclrtResetDeviceForce(int32_t device) {
    return aclrtResetDevice(device);
}

aclError aclrtSynchronizeDevice(void) {
    return ACL_SUCCESS;
}

aclError aclrtGetRunMode(aclrtRunMode *mode) {
    *mode = ACL_HOST;
    return ACL_SUCCESS;
}

double aclsimChipNumber(const char *path) {
    aicsim_error error;
    double value;
    if (!aicsim_chip_get(aic_device_chip(), path, &value, &error))
        aic_acl_abort(&error);
    return value;
}

int aclsimChipHas(const char *path, const char *name) {
    return aicsim_chip_has(aic_device_chip(), path, name);
}

aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t *value) {
    bool is_vector = attribute == ACL_DEV_ATTR_VECTOR_CORE_NUM;
    if (!is_vector && attribute != ACL_DEV_ATTR_AICORE_CORE_NUM &&
        attribute != ACL_DEV_ATTR_CUBE_CORE_NUM)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "device attribute %d is not supported",
                            attribute);
    bool has_vector_cores = aclsimChipNumber("coupled") == 0;
    *value =
        (int64_t)aclsimChipNumber(is_vector && has_vector_cores ? "vector_cores" : "cube_cores");
    return aclrtSetDevice((int32_t)device);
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

aclError aclrtCreateContext(aclrtContext *context, int32_t device) {
    *context = &only_context;
    return aclrtSetDevice(device);
}

aclError aclrtSetCurrentContext(aclrtContext context) {
    return context == &only_context ? ACL_SUCCESS
                                    : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "no such context");
}

aclError aclrtDestroyContext(aclrtContext context) {
    return aclrtSetCurrentContext(context);
}

aclError aclrtGetCurrentContext(aclrtContext *context) {
    return aclrtCreateContext(context, 0);
}
