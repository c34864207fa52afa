/* Arrays in GM that load from and save to files, so that the tests can hold the references. */
#include "acl/acl.h"

#include <cstdio>
#include <cstring>

constexpr size_t ARRAY_BYTES = 1 << 16;

/* It holds the file NAME.in, or else zeros, and ends up in NAME.out. */
template <typename T> struct Array {
    const char *name;
    size_t bytes;
    T *data = nullptr;
    char host[ARRAY_BYTES] = {};

    explicit Array(const char *name, size_t bytes = ARRAY_BYTES) : name(name), bytes(bytes) {
        if (FILE *file = open("in", "rb")) {
            this->bytes = fread(host, 1, bytes, file);
            fclose(file);
        }
        aclrtMalloc((void **)&data, this->bytes, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemcpy(data, this->bytes, host, this->bytes, ACL_MEMCPY_HOST_TO_DEVICE);
    }

    ~Array() {
        aclrtSynchronizeDevice();
        aclrtMemcpy(host, bytes, data, bytes, ACL_MEMCPY_DEVICE_TO_HOST);
        FILE *file = open("out", "wb");
        fwrite(host, 1, bytes, file);
        fclose(file);
    }

    FILE *open(const char *ending, const char *mode) const {
        char path[64];
        snprintf(path, sizeof path, "%s.%s", name, ending);
        return fopen(path, mode);
    }
};
