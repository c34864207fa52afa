/* Compiles a template kernel as it runs, and launches one of two instances. */
#include "acl/acl_rt_compile.h"

#include <stdio.h>

static const char source[] =
    "#include \"parts/offset.h\"\n"
    "namespace mine { template <int n> __global__ __vector__ void show(int8_t x) {\n"
    "    printf(\"%d on %d\\n\", n * x + OFFSET, __NPU_ARCH__); } }";

int main(int count, char **words) {
    const char *header = words[count - 1], *header_name = "parts/offset.h", *name;
    const char *options[] = {"--npu-arch=dav-3510"};
    aclrtcProg program;
    aclrtcCreateProg(&program, source, "show", 1, &header, &header_name);
    aclrtcAddNameExpr(program, "mine::show<2>");
    aclrtcAddNameExpr(program, "mine::show<3>");
    static char text[1 << 22];
    if (aclrtcCompileProg(program, 1, options) != ACL_SUCCESS) {
        aclrtcGetCompileLog(program, text);
        return puts(text) >= 0;
    }
    size_t bytes;
    aclrtBinHandle binary;
    aclrtFuncHandle function;
    int8_t x = -5;
    aclrtcGetBinDataSize(program, &bytes);
    aclrtcGetBinData(program, text);
    aclrtcGetLoweredName(program, "mine::show<3>", &name);
    aclrtSetDevice(0);
    aclrtBinaryLoadFromData(text, bytes, NULL, &binary);
    aclrtBinaryGetFunction(binary, name, &function);
    aclrtLaunchKernelWithArgsArray(function, 1, NULL, NULL, (void *[]){&x});
    aclrtcDestroyProg(&program);
    return aclrtSynchronizeDevice();
}
