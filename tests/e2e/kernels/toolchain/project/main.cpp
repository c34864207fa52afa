#include "acl/acl.h"

void launch_STATIC();
void launch_SHARED();
void launch_caller();

int main() {
    aclInit(nullptr);
    launch_STATIC();
    launch_SHARED();
    launch_caller();
    return aclFinalize();
}
