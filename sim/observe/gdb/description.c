/* What gdb is told of the registers and the threads. */
#include "sim/observe/gdb/session.h"
#include "sim/observe/inspect/registers.h"

#include <inttypes.h>

static const struct {
    aic_type type;
    const char *gdb_name;
} lane_types[] = {{AIC_F32, "ieee_single"}, {AIC_F16, "ieee_half"}, {AIC_BF16, "bfloat16"},
                  {AIC_I8, "int8"},         {AIC_U8, "uint8"},      {AIC_I16, "int16"},
                  {AIC_U16, "uint16"},      {AIC_I32, "int32"},     {AIC_U32, "uint32"},
                  {AIC_I64, "int64"},       {AIC_U64, "uint64"}};

#define LANE_TYPE_COUNT (sizeof lane_types / sizeof *lane_types)

/* A union with a member for each type, so that $v8.f16 is its lanes. */
static void describe_vector_type(FILE *out) {
    for (size_t i = 0; i < LANE_TYPE_COUNT; i++)
        fprintf(out, "<vector id='%s_lanes' type='%s' count='%u'/>",
                aic_type_names[lane_types[i].type], lane_types[i].gdb_name,
                AIC_VREG_BYTES * 8 / aic_type_bits(lane_types[i].type));
    fputs("<union id='lanes'>", out);
    for (size_t i = 0; i < LANE_TYPE_COUNT; i++) {
        const char *name = aic_type_names[lane_types[i].type];
        fprintf(out, "<field name='%s' type='%s_lanes'/>", name, name);
    }
    fputs("</union>", out);
}

static void describe_registers(FILE *out, unsigned first, unsigned end, const char *type,
                               const char *group) {
    char name[AIC_REGISTER_NAME_BYTES];
    for (unsigned number = first; number < end; number++)
        if (aic_register_name(number, name))
            fprintf(out, "<reg name='%s' bitsize='%u' regnum='%u' type='%s' group='%s'/>", name,
                    8 * aic_register_bytes(number), number, type, group);
}

/* With an operating system, gdb would step by planting breakpoints inside NPU instructions. */
void aic_gdb_describe_target(const aic_gdb *gdb, FILE *out) {
    (void)gdb;
    fputs("<target><architecture>riscv:rv64</architecture><osabi>none</osabi>"
          "<feature name='org.gnu.gdb.riscv.cpu'>",
          out);
    describe_registers(out, AIC_REGISTER_X0, AIC_REGISTER_F0, "int", "general");
    fputs("</feature><feature name='org.gnu.gdb.riscv.fpu'>", out);
    describe_registers(out, AIC_REGISTER_F0, AIC_REGISTER_FFLAGS, "ieee_double", "float");
    describe_registers(out, AIC_REGISTER_FFLAGS, AIC_REGISTER_V0, "int", "float");
    fputs("</feature><feature name='org.gnu.gdb.riscv.vector'>", out);
    describe_vector_type(out);
    describe_registers(out, AIC_REGISTER_V0, AIC_REGISTER_SPR0, "lanes", "vector");
    fputs("</feature><feature name='aicsim.special'>", out);
    describe_registers(out, AIC_REGISTER_SPR0, AIC_REGISTER_COUNT, "uint64", "special");
    fputs("</feature></target>", out);
}

void aic_gdb_describe_threads(const aic_gdb *gdb, FILE *out) {
    fputs("<threads>", out);
    for (const aic_gdb_thread *thread = gdb->threads; thread < gdb->threads + gdb->thread_count;
         thread++) {
        const aic_core *core = thread->core;
        if (!thread->hart)
            continue;
        fprintf(out, "<thread id='%zx' name='%s%s'>block %" PRIu64 "%s</thread>",
                aic_thread_id(thread), thread->hart == &core->hart ? "" : "function on ",
                core->name, core->sprs[AIC_SPR_BLOCK_IDX],
                core->state == AIC_SCALAR_IDLE ? ", ended" : "");
    }
    fputs("</threads>", out);
}
