/* Compiles Ascend C as the program runs. The options are those of aicsim-cc. */
#ifndef AICSIM_ACL_RT_COMPILE_H
#define AICSIM_ACL_RT_COMPILE_H

#include "acl/acl.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void *aclrtcProg;

aclError aclrtcCreateProg(aclrtcProg *program, const char *source, const char *name,
                          int headerCount, const char **headers, const char **headerNames);
aclError aclrtcDestroyProg(aclrtcProg *program);
aclError aclrtcAddNameExpr(aclrtcProg program, const char *expression);
aclError aclrtcCompileProg(aclrtcProg program, int optionCount, const char **options);
aclError aclrtcGetLoweredName(aclrtcProg program, const char *expression, const char **name);
aclError aclrtcGetBinDataSize(aclrtcProg program, size_t *bytes);
aclError aclrtcGetBinData(aclrtcProg program, char *data);
aclError aclrtcGetCompileLogSize(aclrtcProg program, size_t *bytes);
aclError aclrtcGetCompileLog(aclrtcProg program, char *log);

#ifdef __cplusplus
}
#endif

#endif
