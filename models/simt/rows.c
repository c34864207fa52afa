/* The NPU instructions that threads can run, apart from atomics. */
#include "isa/numbers/numbers.h"
#include "models/memory/scalar_atomic.h"
#include "models/simt/state.h"

/* What a shuffle gets from a thread that takes no part: NaN, or -1. */
#define BLANK_VALUE UINT64_MAX

static aic_lanes_mask vote(const aic_warp *warp, const aic_npu_instruction *in) {
    aic_lanes_mask ayes = 0;
    AIC_FOR_EACH_LANE(lane, warp->path.lanes)
    ayes |= (aic_lanes_mask)(warp->x[in->registers[0]][lane] != 0) << lane;
    return ayes;
}

static unsigned source_of(const aic_simt_shuffle *shuffle, unsigned lane) {
    uint64_t first = lane & -shuffle->width, operand = shuffle->operand;
    uint64_t source = shuffle->mode == AIC_SHUFFLE_INDEX ? first + operand % shuffle->width
                      : shuffle->mode == AIC_SHUFFLE_UP
                          ? (operand <= lane - first ? lane - operand : lane)
                      : shuffle->mode == AIC_SHUFFLE_DOWN ? lane + operand
                                                          : lane ^ operand;
    return source < first + shuffle->width ? source : lane;
}

static void shuffle(aic_threads *threads, aic_warp *warp, const aic_npu_instruction *in) {
    aic_lane_values given;
    memcpy(given, warp->x[in->registers[0]], sizeof given);
    AIC_FOR_EACH_LANE(lane, warp->path.lanes) {
        aic_simt_shuffle own = aic_lane_operands(warp, in, lane).simt_shuffle;
        if (own.width > AIC_WARP_THREADS || __builtin_popcount(own.width) != 1) {
            AIC_THREAD_FAULT(threads, lane, ILLEGAL,
                             "the width of a shuffle must be a power of two up to %d, not %u",
                             AIC_WARP_THREADS, own.width);
            return;
        }
        unsigned source = source_of(&own, lane);
        warp->x[aic_result_register(in)][lane] =
            warp->path.lanes >> source & 1 ? given[source] : BLANK_VALUE;
    }
}

/* Neighbours are joined in pairs, and those in pairs again. */
static uint64_t reduce(const aic_warp *warp, const aic_npu_instruction *in, unsigned operation) {
    aic_lane_values values;
    aic_lanes_mask present = warp->path.lanes;
    uint64_t mask = UINT64_MAX >> (64 - aic_type_bits(in->type));
    AIC_FOR_EACH_LANE(lane, present)
    values[lane] = warp->x[in->registers[0]][lane] & mask;
    for (unsigned step = 1; step < AIC_WARP_THREADS; step *= 2) {
        for (unsigned lane = 0; lane < AIC_WARP_THREADS; lane += 2 * step) {
            if (!(present >> (lane + step) & 1))
                continue;
            aic_scalar_atomic right = {.value = values[lane + step], .operation = operation};
            values[lane] = present >> lane & 1
                               ? aic_scalar_atomic_result(in->type, &right, values[lane])
                               : right.value;
            present |= 1U << lane;
        }
    }
    return values[0];
}

static uint64_t convert(const aic_threads *threads, const aic_npu_instruction *in,
                        const aic_simt_convert *own) {
    uint64_t ctrl = threads->job.op->ctrl;
    aic_saturation saturation = aic_is_integer(in->type2) ? AIC_SATURATE
                                : ctrl & AIC_CTRL_GLOBAL_SATURATION
                                    ? aic_ctrl_saturation(ctrl, in->type2)
                                : own->saturates ? AIC_SATURATE
                                                 : AIC_OVERFLOW;
    if (in->type != in->type2)
        return aic_convert(in->type2, in->type, own->value, own->rounding, saturation);
    return aic_encode(in->type,
                      aic_round_to_integer(aic_decode(in->type, own->value), own->rounding),
                      AIC_ROUND_RINT, saturation);
}

static uint64_t read_spr(const aic_threads *threads, const aic_warp *warp, unsigned spr) {
    const aic_chip *chip = threads->chip;
    double cycle = warp->time + threads->issued * chip->simt_warp_cycles;
    if (spr == AIC_SPR_CYCLE || spr == AIC_SPR_SYS_CNT)
        return (uint64_t)(spr == AIC_SPR_CYCLE ? cycle
                                               : cycle * chip->counter_mhz / chip->clock_mhz);
    return spr == AIC_SPR_CTRL ? threads->job.op->ctrl : threads->job.sprs[spr];
}

static void print(aic_threads *threads, const aic_warp *warp, const aic_npu_instruction *in) {
    AIC_FOR_EACH_LANE(lane, warp->path.lanes) {
        aic_op op = {.site = aic_path_site(&warp->path),
                     .operation = in->operation,
                     .operands = aic_lane_operands(warp, in, lane)};
        aic_show_thread(threads, warp, lane);
        threads->has_stopped = !threads->job.client.print(threads->job.client.owner, &op);
        aic_hide_thread(threads);
        if (threads->has_stopped)
            return;
    }
}

static void fence(aic_threads *threads, aic_warp *warp, bool is_for_all) {
    aic_charge_issue(threads, warp);
    warp->time = aic_most(warp->time, warp->stores_land);
    aic_tell_order(threads, (aic_thread_event){
                                .kind = is_for_all ? AIC_THREADS_FENCE : AIC_THREADS_FENCE_BLOCK,
                                .cycle = (uint64_t)warp->time,
                                .site = aic_path_site(&warp->path),
                                .thread = warp->first_thread + aic_first_lane(warp->path.lanes)});
}

static void give_all(aic_warp *warp, const aic_npu_instruction *in, uint64_t result) {
    AIC_FOR_EACH_LANE(lane, warp->path.lanes)
    warp->x[aic_result_register(in)][lane] = result;
}

static void compute(aic_threads *threads, aic_warp *warp, const aic_npu_instruction *in,
                    aic_operands own) {
    bool is_math = in->operation == AIC_OP_simt_math;
    aic_operands first = own;
    AIC_FOR_EACH_LANE(lane, warp->path.lanes) {
        own = aic_lane_operands(warp, in, lane);
        own.words[1] = first.words[1]; /* the modes, which were checked */
        warp->x[aic_result_register(in)][lane] =
            is_math ? aic_thread_math(&own.simt_math) : convert(threads, in, &own.simt_convert);
    }
    if (is_math)
        threads->issue_cycles +=
            aic_math_passes(first.simt_math.function) * threads->chip->simt_function_cycles;
}

static bool is_legal(const aic_npu_instruction *in, const aic_operands *operands) {
    const aic_row *row = &aic_table[in->operation];
    return row->kind == AIC_ROW_CONTROL && row->types >> in->type & 1 &&
           (in->operation != AIC_OP_simt_convert || row->types >> in->type2 & 1) &&
           row->format->in_range(operands);
}

void aic_run_thread_row(aic_threads *threads, aic_warp *warp, const aic_npu_instruction *in) {
    unsigned lane = aic_first_lane(warp->path.lanes);
    aic_operands first = aic_lane_operands(warp, in, lane);
    switch (is_legal(in, &first) ? in->operation : 0) {
    case AIC_OP_simt_barrier:
        aic_park_at_barrier(warp);
        break;
    case AIC_OP_simt_fence:
        fence(threads, warp, first.simt_fence.is_for_all);
        break;
    case AIC_OP_simt_vote:
        give_all(warp, in, vote(warp, in));
        break;
    case AIC_OP_simt_shuffle:
        shuffle(threads, warp, in);
        break;
    case AIC_OP_simt_reduce:
        give_all(warp, in, reduce(warp, in, first.simt_reduce.operation));
        break;
    case AIC_OP_simt_math:
    case AIC_OP_simt_convert:
        compute(threads, warp, in, first);
        break;
    case AIC_OP_simt_shared:
        give_all(warp, in, aic_place_shared(threads, &first.simt_shared));
        break;
    case AIC_OP_simt_bound:
        if (threads->count > first.simt_bound.threads)
            AIC_THREAD_FAULT(threads, lane, ILLEGAL,
                             "a block has %u threads, but this function's __launch_bounds__ are %u",
                             threads->count, first.simt_bound.threads);
        break;
    case AIC_OP_get_spr:
        give_all(warp, in, read_spr(threads, warp, first.spr_access.spr));
        break;
    case AIC_OP_print:
    case AIC_OP_raise:
        print(threads, warp, in);
        break;
    case AIC_OP_dcci:
        if (first.cache_line.whole_cache)
            aic_empty_thread_cache(threads);
        break;
    default:
        AIC_THREAD_FAULT(
            threads, lane, ILLEGAL, "threads cannot run %s%s", aic_table[in->operation].name,
            aic_table[in->operation].feature == AIC_FEATURE_simt ? " with these operands" : "");
    }
}
