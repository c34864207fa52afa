/* The older ways for host code to ask about the chip. The answers come from the chip file. */
#ifndef AICSIM_OPERATOR_PLATFORM_H
#define AICSIM_OPERATOR_PLATFORM_H

#include <cstdint>
#include <map>
#include <string>

/* Of any part of the toolkit: 8.5, after which operators count on parts that aicsim lacks. */
extern "C" int aclsysGetVersionNum(char *part, int32_t *version);

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
public:
    uint32_t GetCoreNum() const;
    /* "AiCore", "CubeCore" or "VectorCore". */
    uint32_t GetCoreNumByType(const std::string &kind) const;
    void GetLocalMemSize(LocalMemType memory, uint64_t &bytes) const;
    void GetLocalMemBw(LocalMemType memory, uint64_t &bytes_per_cycle) const;
    bool GetPlatformRes(const std::string &section, std::map<std::string, std::string> &all) const;
    bool GetPlatformRes(const std::string &section, const std::string &key,
                        std::string &value) const;
    template <typename... Arguments> bool GetPlatformResWithLock(Arguments &&...arguments) const {
        return GetPlatformRes(arguments...);
    }
    /* GetCoreNum gives the vector cores unless this says otherwise. */
    void SetCoreNumByCoreType(const std::string &kind) { kind_ = kind; }

private:
    std::string kind_ = "VectorCore";
};

struct PlatformInfo {
    struct {
        std::string short_soc_version;
    } str_info;
    struct {
        uint32_t ai_core_cnt, vector_core_cnt;
        uint64_t memory_size, l2_size;
    } soc_info;
    struct {
        double cube_freq;
        uint64_t l0_a_size, l0_b_size, l0_c_size, l1_size, ub_size, ubblock_size;
    } ai_core_spec;
};

struct OptionalInfo {
    std::string soc_version;
    uint32_t ai_core_num;
};

struct PlatformInfoManager {
    static PlatformInfoManager &Instance();
    uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo &info, OptionalInfo &options);
};

} // namespace fe

#endif
