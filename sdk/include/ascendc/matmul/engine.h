/* Carries out the requests of one Matmul object on a cube core. */
#ifndef AICSIM_ASCENDC_MATMUL_ENGINE_H
#define AICSIM_ASCENDC_MATMUL_ENGINE_H

#include "ascendc/matmul/mailbox.h"
#include "ascendc/matmul/multiplier.h"

namespace aicsim::mm {

template <class Spec> class Engine {
    using Layout = ResultLayout<Spec>;

    static constexpr bool kUsesUnitFlag = kHasUnitFlag && Spec::kConfig.enUnitFlag;
    /* Iterate cannot know that GetTensorC comes next, but guesses so until that proves wrong. */
    static constexpr bool kGuesses = kUsesUnitFlag && Spec::C::pos != TPosition::CO1 &&
                                     !is_given<Spec::Callbacks::DataCopyOutPtr>();

public:
    AIC_API Engine() {}
    AIC_API ~Engine() { end(); }

    /* Whether a tile in L0C waits to be stored. */
    AIC_API bool holds_tile() const { return CubeCore::get().l0c_holders[half_] == this; }

    /* Sums the request's tile. It goes to the library's L0C, or to output.address in the kernel's.
     */
    __aicore__ void multiply(const Request &request) {
        prepare(request);
        compute(request, request.tile, false);
    }

    __aicore__ void store(const Request &request) {
        if (!holds_tile())
            AIC_FAIL(ILLEGAL,
                     "GetTensorC finds no tile in L0C: it must follow an Iterate that returned "
                     "true, before any other Matmul object computes");
        if (CubeCore::get().has_guessed_wrong || !is_stored_whole(request, request.tile))
            withdraw_unit_flag();
        asc_sync_pipe(PIPE_FIX); /* an earlier call may have written the same bytes */
        store_tile(request, request.output, request.tile);
        Progress progress(request);
        progress.count();
        progress.finish();
    }

    __aicore__ void multiply_all(const Request &request) {
        prepare(request);
        asc_sync_pipe(PIPE_FIX);
        sweep(request, Progress(request));
    }

    __aicore__ void multiply_batch(const LongRequest &batch) {
        Progress progress(batch);
        Request one = batch;
        one.reply_every = 0;
        for (uint32_t i = 0; i < batch.batch.products; i++) {
            bool is_shared[2];
            for (Side side : kSides) {
                const BatchWalk &walk = batch.batch.factors[side];
                one.problem.factors[side].address =
                    batch.problem.factors[side].address + walk.offset_of(i);
                is_shared[side] = i % walk.share != 0;
            }
            const BatchWalk &result = batch.batch.result;
            uint32_t index = Spec::kConfig.isBiasBatch ? i / result.share : 0;
            one.problem.bias.address =
                batch.problem.bias.address +
                index * batch.problem.lines[kRight] * sizeof(typename Spec::Bias::T);
            one.output.address = batch.output.address + result.offset_of(i);
            bool adds = i % result.share != 0; /* to the sum of its group */
            one.output.atomic = adds ? 1 : batch.output.atomic;
            one.problem.bias.place = adds ? Place::kNowhere : batch.problem.bias.place;
            if (i == 0 || adds)
                asc_sync_pipe(PIPE_FIX);
            multiplier_.begin_pass(one, is_shared[kLeft], is_shared[kRight]);
            sweep(one, Progress(one));
            progress.count();
        }
        progress.finish();
        pass_ = 0;
    }

    __aicore__ void end() {
        CubeCore &core = CubeCore::get();
        if (holds_tile())
            withdraw_unit_flag();
        drop_tile();
        core.settle();
        if (multiplier_.has_l1(core))
            core.l1_user = nullptr;
    }

private:
    /* Forgets the cached slabs, unless the inputs are those of the last request. With IBShare, an
     * operand stays for the other vector core's same pass. */
    AIC_API void prepare(const Request &request) {
        bool is_same = request.pass == pass_ && multiplier_.has_l1(CubeCore::get());
        if (is_same && request.client == client_)
            return;
        bool keeps[2];
        for (Side side : kSides) {
            const Problem &problem = request.problem;
            Inputs now = {problem.factors[side].address, problem.lines[side], problem.k};
            keeps[side] = is_same && (side == kLeft ? Spec::A::ibShare : Spec::B::ibShare) &&
                          now == inputs_[side];
            inputs_[side] = now;
        }
        multiplier_.begin_pass(request, keeps[kLeft], keeps[kRight]);
        pass_ = request.pass;
        client_ = request.client;
    }

    __aicore__ void sweep(const Request &request, Progress progress) {
        Output output = request.output;
        Tile tile = {};
        do {
            compute(request, tile, true);
            store_tile(request, output, tile);
            output.address += Layout::spacing(request, output, tile);
            progress.count();
        } while (advance<Spec>(request, tile));
        progress.finish();
    }

    /* The unit flag needs Fixpipe to take out just the fractals that Mmad filled. */
    AIC_API bool is_stored_whole(const Request &request, const Tile &tile) const {
        Window window = Layout::window(request, request.output, tile);
        return parts(sums_.rows, kSide) == parts(window.rows, kSide) &&
               parts(sums_.columns, kSide) == parts(window.columns, kSide);
    }

    /* The tile in L0C will not be stored as its unit flags expect. */
    AIC_API void withdraw_unit_flag() {
        if (kGuesses && sums_.has_unit_flag)
            CubeCore::get().clear_unit_flags();
        sums_.has_unit_flag = false;
    }

    /* For a tile that was never stored. */
    AIC_API void drop_tile() {
        if (!holds_tile())
            return;
        order_pipes(HardEvent::M_FIX);
        release_l0c();
    }

    __aicore__ void compute(const Request &request, const Tile &tile, bool is_final) {
        uint32_t columns = extent_of(request, tile, kRight);
        sums_.rows =
            multiplier_.template side_in_l0<kLeft>(request, extent_of(request, tile, kLeft));
        sums_.columns = multiplier_.template side_in_l0<kRight>(request, columns);
        if (holds_tile())
            withdraw_unit_flag();
        bool will_be_stored = is_final || (kGuesses && !CubeCore::get().has_guessed_wrong);
        sums_.has_unit_flag = kUsesUnitFlag && will_be_stored && !request.accumulates &&
                              is_stored_whole(request, tile);
        if (Spec::C::pos == TPosition::CO1 && !is_final)
            sums_.address = uint32_t(request.output.address);
        else if (!request.accumulates || !holds_tile())
            take_l0c(request);

        uint64_t control = aic_get_spr(AIC_SPR_CTRL);
        Rounding rounding = request.problem.rounding;
        if (rounding != Rounding::kAsSet) {
            AscendC::SetHF32Mode(rounding != Rounding::kFull);
            AscendC::SetHF32TransMode(rounding == Rounding::kHf32Away);
        }
        multiplier_.multiply(request, tile, sums_);
        if (rounding != Rounding::kAsSet)
            asc_set_ctrl(control);
    }

    AIC_API void take_l0c(const Request &request) {
        CubeCore &core = CubeCore::get();
        drop_tile();
        uint32_t bytes =
            padded(sums_.rows, kSide) * padded(sums_.columns, kSide) * sizeof(typename Spec::Sum);
        bool is_other_held = core.l0c_holders[0] && !core.l0c_holders[1];
        Ticket freed = 0;
        uint32_t whole = capacity_of(Hardware::L0C);
        require_room("L0C", bytes, whole);
        fills_l0c_ = bytes > half_of(whole);
        if (!request.plan.doubles_l0c || is_other_held)
            core.l0c.turn = is_other_held;
        if (!request.accumulates)
            half_ = core.l0c.take(fills_l0c_, freed);
        else
            freed = core.l0c.freed[half_];
        if (core.l0c_holders[half_] || (fills_l0c_ && core.l0c_holders[1]))
            core.clear_unit_flags(); /* of another object's tile, which is lost */
        if (!sums_.has_unit_flag || !core.used_unit_flag)
            core.l0c_freed.await(sums_.has_unit_flag ? greater(core.l0c.freed[0], core.l0c.freed[1])
                                                     : freed);
        core.used_unit_flag = sums_.has_unit_flag;
        core.l0c_holders[half_] = this;
        if (fills_l0c_)
            core.l0c_holders[1] = this;
        sums_.address = half_ * half_of(whole);
    }

    AIC_API void release_l0c() {
        CubeCore &core = CubeCore::get();
        core.l0c.give_back(half_, fills_l0c_, core.l0c_freed.mark());
        for (const void *&holder : core.l0c_holders)
            holder = holder == this ? nullptr : holder;
    }

    __aicore__ void store_tile(const Request &request, const Output &output, const Tile &tile) {
        if (!sums_.has_unit_flag)
            order_pipes(HardEvent::M_FIX);
        if (output.place == Place::kL1)
            order_pipes(HardEvent::MTE1_FIX);
        TileStore<Spec>::store(request, output, tile, sums_, multiplier_.words_room());
        if (output.place == Place::kL1)
            order_pipes(HardEvent::FIX_MTE1);
        release_l0c();
    }

    struct Inputs {
        uint64_t address;
        uint32_t lines, k;

        constexpr bool operator==(const Inputs &other) const {
            return address == other.address && lines == other.lines && k == other.k;
        }
    };

    Multiplier<Spec> multiplier_;
    Sums sums_ = {};
    Inputs inputs_[2] = {};
    uint32_t pass_ = 0, half_ = 0;
    uint8_t client_ = 0;
    bool fills_l0c_ = false;
};

} // namespace aicsim::mm

#endif
