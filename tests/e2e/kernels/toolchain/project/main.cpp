#include "acl/acl.h"

void launch_STATIC();
void launch_SHARED();
void launch_caller();

int main() {
    aclInit(nullptr);
    aclrtSetDevice(0);
    launch_STATIC();
    launch_SHARED();
    launch_caller();
    return aclFinalize();
}
