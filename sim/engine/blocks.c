/* Hands the blocks of a launch to its groups of cores, each as it falls free. */
#include "sim/engine/engine.h"

#define ARGUMENT_REGISTERS 8
#define STACK_ALIGNMENT 16

typedef struct {
    uint64_t words[2 * AIC_MAX_ARGUMENTS];
    size_t count;
} call_words;

/* LP64: up to 16 bytes go by value and more by reference; 32-bit values are sign-extended. */
static void add_argument(call_words *call, const aicsim_argument *argument, uint64_t address) {
    uint64_t *words = &call->words[call->count];
    if (argument->bytes > 2 * sizeof *words) {
        call->words[call->count++] = address;
        return;
    }
    words[0] = words[1] = 0;
    memcpy(words, argument->data, argument->bytes);
    call->count += (argument->bytes + sizeof *words - 1) / sizeof *words;
    if (argument->bytes == sizeof(int32_t))
        words[0] = (uint64_t)(int32_t)words[0];
    else if (argument->is_signed && argument->bytes == sizeof(int16_t))
        words[0] = (uint64_t)(int16_t)words[0];
    else if (argument->is_signed && argument->bytes == sizeof(int8_t))
        words[0] = (uint64_t)(int8_t)words[0];
}

static uint8_t *private_bytes(const aic_core *core, uint64_t address) {
    return core->hart.memory + (address - AIC_PRIVATE_BASE);
}

static void call_entry(aic_core *core, const aicsim_launch_config *config) {
    call_words call;
    call.count = 0;
    uint64_t address = AIC_ARGUMENTS_BASE;
    for (size_t i = 0; i < config->argument_count; i++) {
        const aicsim_argument *argument = &config->arguments[i];
        address = AIC_ARGUMENT_START(address, argument->bytes);
        memcpy(private_bytes(core, address), argument->data, argument->bytes);
        add_argument(&call, argument, address);
        address += argument->bytes;
    }
    size_t in_registers = aic_earlier(call.count, ARGUMENT_REGISTERS);
    size_t stacked_bytes = (call.count - in_registers) * sizeof *call.words;
    uint64_t stack = (AIC_ARGUMENTS_BASE - stacked_bytes) & -(uint64_t)STACK_ALIGNMENT;
    aic_hart_enter(&core->hart, core->entry_pc, AIC_ROOT_CONTEXT, stack);
    memcpy(&core->hart.x[AIC_RV_A0], call.words, in_registers * sizeof *call.words);
    memcpy(private_bytes(core, stack), call.words + in_registers, stacked_bytes);
}

static void load_image(aic_core *core) {
    const aic_image *image = core->image;
    uint8_t *data = private_bytes(core, AIC_DATA_BASE);
    if (image->data_bytes)
        memcpy(data, image->data, image->data_bytes);
    memset(data + image->data_bytes, 0, image->data_span - image->data_bytes);
    core->hart.memory_bytes = AIC_DATA_BASE - AIC_PRIVATE_BASE + image->data_span;
    core->hart.program = image->program;
    core->hart.calls = core->launch->calls;
}

static void begin_on_core(aic_core *core, uint32_t block, uint64_t cycle) {
    aic_sync_reset(core);
    load_image(core);
    call_entry(core, core->launch->config);
    core->sprs[AIC_SPR_BLOCK_IDX] = block;
    core->hart.ticks = cycle * AIC_TICKS_PER_CYCLE;
    core->block_start = cycle;
    core->state = AIC_SCALAR_RUNNING;
    AIC_NOTIFY(core->machine, block_begun, core, cycle);
    aic_wake_at(core, AIC_PIPE_S, cycle);
}

void aic_begin_block(aic_group *group, uint64_t cycle) {
    aic_launch *launch = group->cores[0]->launch;
    uint32_t block = launch->next_block++;
    cycle = aic_later(cycle, launch->dispatcher_free_at);
    launch->dispatcher_free_at = cycle + group->cores[0]->machine->chip.block_cycles;
    group->running = group->core_count;
    for (uint32_t i = 0; i < group->core_count; i++)
        begin_on_core(group->cores[i], block, cycle);
}

void aic_end_block(aic_core *core) {
    aicsim *machine = core->machine;
    aic_launch *launch = core->launch;
    aic_flush_dcache(core, AIC_LINE_BLOCK_ENDED);
    uint64_t cycle = aic_scalar_cycle(core);
    core->state = AIC_SCALAR_IDLE;
    core->runnable = 0;
    core->counts.active += cycle - core->block_start;
    core->group->free_at = aic_later(core->group->free_at, cycle);
    launch->end = aic_later(launch->end, cycle);
    launch->idle_effort = 0;
    AIC_NOTIFY(machine, block_ended, core, cycle);
    if (--core->group->running > 0)
        return;
    /* The core tells the dispatcher and hears back, which takes as long as for a whole task. */
    if (launch->next_block < launch->config->blocks)
        aic_begin_block(core->group, core->group->free_at + machine->chip.launch_cycles);
    else if (--launch->groups_at_work == 0)
        aic_wake_streams(machine, launch->end);
}
