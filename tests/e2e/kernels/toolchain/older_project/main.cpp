#include "acl/acl.h"

#if __has_include("aclrtlaunch_show.h")
#include "aclrtlaunch_show.h"

int main() {
    void *bytes = nullptr;
    aclrtSetDevice(0);
    aclrtMalloc(&bytes, 4, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemset(bytes, 4, 5, 4);
    int shape[] = {6, 7};
    return ACLRT_LAUNCH_KERNEL(show)(1, nullptr, bytes, 2.5, shape);
}
#endif
