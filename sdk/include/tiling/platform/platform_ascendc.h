/* What host code can ask about the chip. The answers come from the chip file in use. */
#ifndef AICSIM_PLATFORM_ASCENDC_H
#define AICSIM_PLATFORM_ASCENDC_H

#include "acl/acl.h"

#include <cstdint>

enum class NpuArch : uint32_t {
    DAV_1001 = 1001,
    DAV_2002 = 2002,
    DAV_2201 = 2201,
    DAV_3002 = 3002,
    DAV_3003 = 3003,
    DAV_3113 = 3113,
    DAV_3510 = 3510,
    DAV_5102 = 5102,
    DAV_RESV = 0xffff
};

namespace fe {
class PlatFormInfos;
}

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };
enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };
enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND310P,
    ASCEND310B,
    ASCEND950,
    ASCEND910_95 = ASCEND950,
    ASCEND910_93,
    MC62CM12A,
    MC62 = MC62CM12A,
    KIRINX90,
    KIRIN9030,
    /* Host code also compares with chips that are not modelled. */
    /* clang-format off */
    ASCEND350, ASCEND910_55, AS31XM1, ASCEND031, ASCEND035, ASCEND310, ASCEND610, ASCEND610Lite,
    BS9SX1A, BS9SX2A, HI3796CV300CS, HI3796CV300ES, MC61AM21A, MC32DM11A, SD3403,
    /* clang-format on */
    RESERVED_VERSION = 99999
};

class PlatformAscendC {
public:
    explicit PlatformAscendC(fe::PlatFormInfos * = nullptr) {}

    uint32_t GetCoreNumAic() const { return number("cube_cores"); }
    uint32_t GetCoreNumAiv() const {
        return number(number("coupled") ? "cube_cores" : "vector_cores");
    }
    uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
    /* Cores that stand beside the AI cores, which none of our chips has. */
    uint32_t GetCoreNumVector() const { return 0; }
    uint32_t GetVecRegLen() const { return 256; }
    NpuArch GetCurNpuArch() const { return static_cast<NpuArch>(number("arch")); }

    SocVersion GetSocVersion() const {
        switch (GetCurNpuArch()) {
        case NpuArch::DAV_2201:
            return SocVersion::ASCEND910B;
        case NpuArch::DAV_3510:
            return SocVersion::ASCEND950;
        case NpuArch::DAV_3003:
            return SocVersion::KIRINX90;
        case NpuArch::DAV_3113:
            return SocVersion::KIRIN9030;
        case NpuArch::DAV_5102:
            return SocVersion::MC62CM12A;
        default:
            return SocVersion::RESERVED_VERSION;
        }
    }

    void GetCoreMemSize(const CoreMemType &memory, uint64_t &bytes) const {
        static const char *const paths[] = {"buffers.l0a", "buffers.l0b",     "buffers.l0c",
                                            "buffers.l1",  "l2.size",         "buffers.ub",
                                            "hbm.size",    "buffers.fixpipe", "buffers.bias"};
        bytes = memory < CoreMemType::RESERVED ? number(paths[static_cast<int>(memory)]) : 0;
        uint64_t kept = memory == CoreMemType::L1 ? number("reserved.l1_messages") : 0;
        if (memory == CoreMemType::UB)
            kept = number("reserved.ub") + number("reserved.ub_messages") + reserved_ub_;
        bytes -= bytes < kept ? bytes : kept;
    }

    /* Each AI core's share, when all of them are busy. */
    void GetCoreMemBw(const CoreMemType &memory, uint64_t &bytesPerCycle) const {
        double gbPerSecond = memory == CoreMemType::L2    ? aclsimChipNumber("l2.gb_per_s")
                             : memory == CoreMemType::HBM ? aclsimChipNumber("hbm.gb_per_s")
                                                          : 0;
        bytesPerCycle = static_cast<uint64_t>(gbPerSecond * 1000 / aclsimChipNumber("clock_mhz") /
                                              GetCoreNumAic());
    }

    void ReserveLocalMemory(ReservedSize size) { reserved_ub_ = 8192U << static_cast<int>(size); }

    /* The blocks of a mixed launch that give each slice a vector core. */
    uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
        if (cubeCores == 0 || vectorCores < cubeCores)
            return slices;
        uint32_t ratio = vectorCores / cubeCores;
        return (slices + ratio - 1) / ratio;
    }
    uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
        return CalcTschNumBlocks(slices, cubeCores, vectorCores);
    }

    uint32_t GetLibApiWorkSpaceSize() const { return 16 << 20; }
    uint32_t GetResGroupBarrierWorkSpaceSize() const { return 1 << 20; }

private:
    static uint64_t number(const char *path) {
        return static_cast<uint64_t>(aclsimChipNumber(path));
    }

    uint32_t reserved_ub_ = 0;
};

class PlatformAscendCManager {
public:
    /* The chip is the one that the program runs on, whatever name is given. */
    static PlatformAscendC *GetInstance(const char * = nullptr) {
        static PlatformAscendC platform;
        return &platform;
    }
};

} // namespace platform_ascendc

#endif
