#include "sdk/compiler/header_aliases.h"

#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"

#include <cjson/cJSON.h>
#include <string.h>

#define MAX_FOLDERS 3

/* A header is named by one of the folders, the prefix, one of the stems and the suffix. */
typedef struct {
    const char *folders[MAX_FOLDERS];
    const char *prefix, *suffix;
    const char *stems;
} family;

static const char maths[] =
    "acos acosh asin asinh atan atanh axpy ceil clamp cos cosh cumsum digamma erf erfc exp floor "
    "fma fmod frac lgamma log power round sign sin sinh tan tanh trunc xor";

static const family families[] = {
    {{"", "basic_api/"},
     "kernel_",
     "",
     "basic_intf common cube_intf event log macros operator_intf operator_layout "
     "operator_tensor_trait prof_trace_intf reg tensor tpipe utils vec_intf"},
    {{"", "basic_api/"},
     "kernel_operator_",
     "_intf",
     "atomic block_sync cache common data_copy determine_compute_sync dump_tensor fixpipe limits "
     "list_tensor mm proposal scalar set_atomic sys_var utils"},
    {{"", "basic_api/"},
     "kernel_operator_vec_",
     "_intf",
     "bilinearinterpolation binary binary_scalar brcb cmpsel createvecindex duplicate gather "
     "gather_mask mulcast reduce scatter ternary_scalar transpose unary vconv"},
    {{"basic_api/reg_compute/"},
     "kernel_reg_compute_",
     "_intf",
     "addrreg datacopy gather_mask histograms maskreg membar pack vec_arange vec_binary "
     "vec_binary_scalar vec_cmpsel vec_duplicate vec_fused vec_interleave vec_reduce "
     "vec_ternary_scalar vec_unary vec_vconv"},
    {{"impl/dav_c220/", "dav_c220/"}, "kernel_operator_", "_impl", "reg_others common sync"},
    {{"lib/math/", "adv_api/math/"}, "", "", maths},
    {{"lib/math/"}, "kernel_operator_", "_intf", maths},
    {{"lib/"}, "", "_intf", "pad/kernel_operator_pad sigmoid/kernel_operator_sigmoid"},
    {{"", "lib/", "adv_api/"},
     "",
     "",
     "activation/gelu activation/sigmoid activation/silu activation/softmax "
     "activation/softmaxflash activation/softmaxflashv2 activation/swiglu index/arithprogression "
     "filter/dropout math/philox normalization/layernorm "
     "normalization/rmsnorm pad/broadcast pad/pad quantization/ascend_antiquant "
     "quantization/ascend_dequant quantization/ascend_dequant_utils quantization/ascend_quant "
     "reduce/reduce reduce/sum select/selectwithbytesmask sort/sort sort/topk "
     "utils/init_global_memory"},
    {{"platform/"}, "", "", "platform_infos_def"},
    {{"std/", "utils/std/"}, "", "", "algorithm cmath tuple type_traits utility"},
};

static const family matmul_families[] = {
    {{"lib/matmul/", "lib/matrix/matmul/", "adv_api/matmul/"},
     "",
     "",
     "matmul matmul_client matmul_intf tiling"},
    {{"adv_api/"}, "", "", "matmul_intf"},
};

static void add_alias(cJSON *files, const char *name, const char *target) {
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "type", "file");
    cJSON_AddStringToObject(file, "name", format("%s/sdk/include/%s", data_folder(), name));
    cJSON_AddStringToObject(file, "external-contents",
                            format("%s/sdk/include/%s", data_folder(), target));
    cJSON_AddItemToArray(files, file);
}

static void add_family(cJSON *files, const family *f, const char *target) {
    for (const char *stem = f->stems; *stem; stem += strspn(stem, " ")) {
        int length = (int)strcspn(stem, " ");
        for (size_t i = 0; i < MAX_FOLDERS && f->folders[i]; i++)
            add_alias(files,
                      format("%s%s%.*s%s.h", f->folders[i], f->prefix, length, stem, f->suffix),
                      target);
        stem += length;
    }
}

const char *header_aliases(void) {
    static const char *path;
    if (path)
        return path;
    cJSON *overlay = cJSON_CreateObject();
    cJSON_AddNumberToObject(overlay, "version", 0);
    cJSON *files = cJSON_AddArrayToObject(overlay, "roots");
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        add_family(files, &families[i], "kernel_operator.h");
    for (size_t i = 0; i < sizeof matmul_families / sizeof *matmul_families; i++)
        add_family(files, &matmul_families[i], "lib/matmul_intf.h");
    char *text = cJSON_PrintUnformatted(overlay);
    if (!text)
        die("out of memory");
    path = scratch_file(".json");
    write_file(path, text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(overlay);
    return path;
}
