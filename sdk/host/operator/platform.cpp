/* The chip, which the request holds as its file would. */
#include "operator/platform.h"

#include "sdk/host/operator/runtime.h"
#include "tiling/platform/platform_ascendc.h"

#include <algorithm>
#include <sstream>

using platform_ascendc::CoreMemType;
using platform_ascendc::PlatformAscendC;

namespace {

const cJSON *chip;

const cJSON *chip_item(const char *path) {
    const cJSON *item = chip;
    std::istringstream parts(path);
    for (std::string part; std::getline(parts, part, '.');)
        item = aicsim::member(item, part.c_str());
    return item;
}

uint64_t size_of(CoreMemType memory) {
    uint64_t bytes;
    PlatformAscendC().GetCoreMemSize(memory, bytes);
    return bytes;
}

std::string figure(double value) {
    return std::to_string(uint64_t(value));
}

std::string rate_of(CoreMemType memory) {
    uint64_t rate;
    PlatformAscendC().GetCoreMemBw(memory, rate);
    return std::to_string(rate);
}

std::string short_name() {
    std::string name = aicsim::text_of(chip, "soc");
    size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    std::transform(name.begin() + digits, name.end(), name.begin() + digits, toupper);
    name[0] = toupper(name[0]);
    return name;
}

/* Such as Ascend910B3. A chip file of the user's own goes by its family's name. */
std::string full_name() {
    std::string name = "Ascend" + aicsim::text_of(chip, "name"), family = short_name();
    std::transform(name.begin() + strlen("Ascend"), name.end(), name.begin() + strlen("Ascend"),
                   toupper);
    return name.compare(0, family.size(), family) == 0 ? name : family;
}

/* Operators test whether an instruction is listed, and with which types. */
std::map<std::string, std::string> instructions() {
    bool is_extended = aclsimChipHas("features", "extended_types");
    std::map<std::string, std::string> listed = {
        {"Intrinsic_mmad", "s32s8s8,f32f16f16"},
        {"Intrinsic_fix_pipe_l0c2out", "f32,s32,f16"},
        {"Intrinsic_data_move_out2l1_nd2nz", "u8,s8,f16,u16,s16,f32,s32,u32"},
        {"Intrinsic_data_move_l12bt", is_extended ? "f16,f32,s32,bf16" : "f16,f32,s32"}};
    if (aclsimChipHas("types.cube", "f32"))
        listed["Intrinsic_mmad"] += ",f32f32f32";
    if (aclsimChipNumber("coupled") && aclsimChipHas("features", "register_vector") &&
        aclsimChipHas("types.cube", "i4"))
        listed["Intrinsic_mmad"] += ",s8s4";
    if (aclsimChipHas("features", "l0c_to_ub"))
        listed["Intrinsic_fix_pipe_l0c2ub"] = "f32,s32,f16";
    return listed;
}

std::map<std::string, std::map<std::string, std::string>> sections() {
    PlatformAscendC platform;
    return {{"version",
             {{"SoC_version", full_name()},
              {"Short_SoC_version", short_name()},
              {"NpuArch", figure(aclsimChipNumber("arch"))}}},
            {"SoCInfo",
             {{"ai_core_cnt", figure(platform.GetCoreNumAic())},
              {"cube_core_cnt", figure(platform.GetCoreNumAic())},
              {"vector_core_cnt", figure(platform.GetCoreNumAiv())},
              {"l2_size", figure(size_of(CoreMemType::L2))},
              {"cube_vector_combine", aclsimChipNumber("coupled") ? "fuse" : "split"}}},
            {"AICoreSpec",
             {{"cube_freq", figure(aclsimChipNumber("clock_mhz"))},
              {"l0_a_size", figure(size_of(CoreMemType::L0_A))},
              {"l0_b_size", figure(size_of(CoreMemType::L0_B))},
              {"l0_c_size", figure(size_of(CoreMemType::L0_C))},
              {"l1_size", figure(size_of(CoreMemType::L1))},
              {"ub_size", figure(size_of(CoreMemType::UB))},
              {"bt_size", figure(size_of(CoreMemType::BT))},
              {"fb0_size", figure(size_of(CoreMemType::FB))},
              {"ubblock_size", "32"}}},
            {"AICoreMemoryRates",
             {{"ddr_rate", rate_of(CoreMemType::HBM)}, {"l2_rate", rate_of(CoreMemType::L2)}}},
            {"AICoreintrinsicDtypeMap", instructions()}};
}

} // namespace

void aicsim::use_chip(const cJSON *description) {
    chip = description;
}

double aclsimChipNumber(const char *path) {
    const cJSON *item = chip_item(path);
    if (!cJSON_IsNumber(item) && !cJSON_IsBool(item))
        aicsim::refuse(std::string("the chip has no number named ") + path);
    return cJSON_IsNumber(item) ? item->valuedouble : cJSON_IsTrue(item);
}

int aclsimChipHas(const char *path, const char *name) {
    const cJSON *item, *list = chip_item(path);
    cJSON_ArrayForEach (item, list)
        if (cJSON_IsString(item) && !strcmp(item->valuestring, name))
            return true;
    return false;
}

int aclsysGetVersionNum(char *, int32_t *version) {
    *version = 80500000;
    return ACL_SUCCESS;
}

const char *aclrtGetSocName(void) {
    static const std::string name = full_name();
    return name.c_str();
}

namespace fe {

uint32_t PlatFormInfos::GetCoreNum() const {
    return GetCoreNumByType(kind_);
}

uint32_t PlatFormInfos::GetCoreNumByType(const std::string &kind) const {
    return kind == "VectorCore" || kind == "MIX_AIV" ? PlatformAscendC().GetCoreNumAiv()
                                                     : PlatformAscendC().GetCoreNumAic();
}

void PlatFormInfos::GetLocalMemSize(LocalMemType memory, uint64_t &bytes) const {
    bytes = size_of(CoreMemType(memory));
}

void PlatFormInfos::GetLocalMemBw(LocalMemType memory, uint64_t &bytes_per_cycle) const {
    PlatformAscendC().GetCoreMemBw(CoreMemType(memory), bytes_per_cycle);
}

bool PlatFormInfos::GetPlatformRes(const std::string &section,
                                   std::map<std::string, std::string> &all) const {
    all = sections()[section];
    return !all.empty();
}

bool PlatFormInfos::GetPlatformRes(const std::string &section, const std::string &key,
                                   std::string &value) const {
    std::string found = sections()[section][key];
    if (!found.empty())
        value = found;
    return !found.empty();
}

PlatformInfoManager &PlatformInfoManager::Instance() {
    static PlatformInfoManager manager;
    return manager;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatformInfo &info,
                                                               OptionalInfo &options) {
    PlatformAscendC platform;
    info = {{short_name()},
            {platform.GetCoreNumAic(), platform.GetCoreNumAiv(), size_of(CoreMemType::HBM),
             size_of(CoreMemType::L2)},
            {aclsimChipNumber("clock_mhz"), size_of(CoreMemType::L0_A), size_of(CoreMemType::L0_B),
             size_of(CoreMemType::L0_C), size_of(CoreMemType::L1), size_of(CoreMemType::UB), 32}};
    options = {full_name(), platform.GetCoreNumAic()};
    return ge::GRAPH_SUCCESS;
}

} // namespace fe
