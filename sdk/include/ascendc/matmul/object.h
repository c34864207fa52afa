/* A Matmul object: the calls that compute a product and fetch its results. */
#ifndef AICSIM_ASCENDC_MATMUL_OBJECT_H
#define AICSIM_ASCENDC_MATMUL_OBJECT_H

#include "ascendc/matmul/channel.h"
#include "ascendc/matmul/inputs.h"

namespace aicsim::mm {

/* Results that the cube core writes to the kernel's workspace, for the kernel to take in turn. */
struct Backlog {
    uint32_t count, taken;
    uint32_t per_reply, first_reply;

    static constexpr uint32_t kReplies = 8;

    constexpr uint32_t replies() const { return parts(count, per_reply); }
    constexpr uint32_t reply_for_next() const { return first_reply + taken / per_reply; }
};

template <class Spec, bool isServed> class Object : public Inputs<Spec> {
    using Layout = ResultLayout<Spec>;
    using Result = typename Spec::Result;
    using Link = Channel<Spec, isServed>;

    static_assert(!Spec::kConfig.intraBlockPartSum, "intraBlockPartSum is not supported");

public:
    static constexpr bool kIsServed = isServed, kIsDualMaster = Spec::kConfig.enableMixDualMaster;

    AIC_API Object() {}

    /* Without `sync`, a vector core's call only counts the tiles: the cube core computes them
     * ahead into the workspace, or else as each is fetched. */
    template <bool sync = true> AIC_API bool Iterate(bool enPartialSum = false) {
        if constexpr (!sync && kHasVector)
            return iterate_later(enPartialSum);
        else
            return iterate(enPartialSum);
    }

    template <bool sync = true, typename T>
    AIC_API bool Iterate(bool enPartialSum, const LocalTensor<T> &l0c) {
        request_.output.address = l0c.GetPhyAddr();
        return iterate(enPartialSum);
    }

    template <bool sync = true>
    AIC_API void GetTensorC(const GlobalTensor<Result> &c, uint8_t atomic = 0,
                            bool isSequential = false) {
        if (backlog_.count && workspace_)
            AIC_UNSUPPORTED("GetTensorC into GM after an asynchronous Iterate into the workspace");
        if (reach_tile())
            await(send(Task::kStore, to_gm(c, atomic, isSequential), kOnce));
    }

    template <bool sync = true, bool doPad = false>
    AIC_API void GetTensorC(const LocalTensor<Result> &c, uint8_t = 0, bool isSequential = false,
                            uint32_t = 0, uint32_t = 0, uint32_t = 0, uint32_t = 0) {
        if constexpr (doPad)
            AIC_UNSUPPORTED("GetTensorC with doPad");
        if (backlog_.count && workspace_) {
            GlobalTensor<Result> tile = GetTensorC<sync>();
            fetch_window(uint32_t(c.GetPhyAddr()), AIC_GLOBAL(tile.GetPhyAddr()), tile_window());
        } else if (reach_tile()) {
            bool is_packed =
                isSequential || backlog_.count || c.GetLength() < whole_window(c).span();
            Output output = on_chip(c, is_packed);
            deliver(Task::kStore, output, Layout::window(request_, output, request_.tile));
        }
        if constexpr (sync)
            WaitGetTensorC();
    }

    template <bool sync = true>
    AIC_API void GetTensorC(const GlobalTensor<Result> &gm, const LocalTensor<Result> &ub,
                            uint8_t atomic = 0, bool isSequential = false) {
        GetTensorC<sync>(gm, atomic, isSequential);
        Window tile = tile_window();
        uint32_t stride = tile.stride == tile.bytes ? tile.bytes : padded(tile.bytes, kBlock);
        bool is_one_run = tile.stride == tile.bytes;
        load_bytes(ub, gm[tile.offset / sizeof(Result)],
                   byte_copy(is_one_run ? 1 : tile.count, is_one_run ? tile.span() : tile.bytes,
                             tile.stride, stride));
        WaitGetTensorC();
    }

    /* Where the next tile of an asynchronous Iterate is in the workspace. */
    template <bool sync = true>
    __aicore__ GlobalTensor<Result> GetTensorC(uint8_t = 0, bool = false) {
        if (!workspace_ || backlog_.taken >= backlog_.count)
            AIC_FAIL(ILLEGAL,
                     "GetTensorC finds no tile in the workspace: it needs SetWorkspace, and then "
                     "an Iterate<false> with tiles left");
        if (backlog_.taken) {
            request_.output.address += Layout::spacing(request_, request_.output, request_.tile);
            advance<Spec>(request_, request_.tile);
        }
        return take_from_backlog(request_.output.address);
    }

    AIC_API void AsyncGetTensorC(const LocalTensor<Result> &c) { GetTensorC<false>(c); }
    AIC_API void WaitGetTensorC() { order_pipes(HardEvent::MTE2_V); }

    AIC_API AscendC::MatrixOffset GetOffsetC() const {
        const Tile &tile = request_.tile;
        Window place = Layout::window(request_, {.pitch = gm_pitch()}, tile);
        return {int32_t(place.offset / sizeof(Result)), int32_t(tile.at[kLeft]),
                int32_t(tile.at[kRight]), int32_t(extent_of(request_, tile, kLeft)),
                int32_t(extent_of(request_, tile, kRight))};
    }

    template <bool sync = true>
    AIC_API void IterateAll(const GlobalTensor<Result> &c, uint8_t atomic = 0,
                            bool isSequential = false, bool willWait = false, bool isFake = false) {
        if (isFake || !start_whole())
            return;
        uint32_t reply =
            send(Task::kAll, to_gm(c, atomic, isSequential), sync || willWait ? kOnce : 0);
        if constexpr (sync || kHasCube)
            await(reply);
    }

    template <bool sync = true> AIC_API void IterateAll(const LocalTensor<Result> &c, uint8_t = 0) {
        if (!start_whole())
            return;
        deliver(Task::kAll, on_chip(c, false), whole_window(c));
        WaitGetTensorC();
    }

    AIC_API void WaitIterateAll() {
        if constexpr (Link::kIsRemote)
            Client::get().await_next_reply(request_.object);
    }

    __aicore__ void End() {
        if (!Link::kIsRemote || is_tile_unfetched_)
            send(Task::kEnd, {}, 0);
        this->restart();
    }

    /* ---- For REGIST_MATMUL_OBJ ---- */

    AIC_API void enrol(uint8_t number) {
        request_.object = number;
        this->sub_block_ = uint8_t(AscendC::GetSubBlockIdx());
    }

    AIC_API bool serve(const LongRequest &request) {
        if (request.task != Task::kTiling)
            return link_.serve(request);
        Server::get().answer(request, this->tiled());
        return false;
    }

    /* For a vector core that was given no tiling, since only its cube core has read one. */
    __aicore__ void ask_for_tiling() {
        if (this->has_plan())
            return;
        LongRequest question = {{.task = Task::kTiling, .object = request_.object}};
        Client &client = Client::get();
        client.await_reply(question.object, client.post(question, 1));
        this->adopt(client.mailbox.template read_answer<Tiled>());
    }

protected:
    using Inputs<Spec>::request_, Inputs<Spec>::lines_, Inputs<Spec>::has_started_,
        Inputs<Spec>::workspace_;

    static constexpr uint32_t kOnce = UINT32_MAX; /* of reply_every */

    /* Returns whether there is anything to compute. */
    AIC_API bool start() {
        if constexpr (Link::kIsIdle)
            return false;
        this->describe();
        request_.tile = {};
        request_.accumulates = false;
        request_.l1_taken = l1_taken();
        request_.is_joint = Spec::kIsJoint && Link::kIsRemote;
        backlog_.count = 0;
        has_started_ = true;
        is_done_ = is_empty(request_.problem);
        return !is_done_;
    }

    /* Moves the operands that are in UB to GM. */
    AIC_API void stage_inputs(uint64_t a_bytes, uint64_t b_bytes) {
        Problem &problem = request_.problem;
        is_staged_ = false;
        stage_if_in_ub<kIsInUb<typename Spec::A>>(problem.factors[kLeft], a_bytes);
        stage_if_in_ub<kIsInUb<typename Spec::B>>(problem.factors[kRight], b_bytes);
        stage_if_in_ub<kIsInUb<typename Spec::Bias>>(
            problem.bias, bias_rows_ * lines_[kRight] * sizeof(typename Spec::Bias::T));
        if constexpr (Spec::kIsMx) {
            stage_if_in_ub<true>(problem.extras[kLeft],
                                 this->template scale_bytes<kLeft>(problem.extras[kLeft]));
            stage_if_in_ub<true>(problem.extras[kRight],
                                 this->template scale_bytes<kRight>(problem.extras[kRight]));
        }
    }

    /* Returns the number of the last reply that the request will get. */
    AIC_API uint32_t send(Task task, const Output &output, uint32_t reply_every,
                          uint32_t replies = 1) {
        request_.task = task;
        request_.output = output;
        request_.reply_every = reply_every;
        request_.tells_consumed =
            task == Task::kMultiply || (is_staged_ && (task == Task::kAll || task == Task::kBatch));
        is_tile_unfetched_ = task == Task::kMultiply;
        return link_.submit(request_, reply_every ? replies : 0);
    }

    AIC_API void await(uint32_t reply) { link_.await(request_, reply); }

    AIC_API Output on_chip(const LocalTensor<Result> &c, bool is_packed) const {
        Output output = {.address = c.GetPhyAddr(),
                         .place = is_in_ub(c) ? Place::kUb : Place::kL1,
                         .packing = is_packed ? Packing::kTight : Packing::kInPlace,
                         .sub_block = this->sub_block_};
        output.pitch = whole_window(c).pitch;
        return output;
    }

    /* Has a task write `window` of an output on chip, once the kernel is done with that. */
    AIC_API void deliver(Task task, Output output, const Window &window) {
        uint32_t dst = uint32_t(output.address);
        output.is_staged = output.place == Place::kUb && !kFixpipeReachesUb;
        if (output.is_staged) {
            output.place = Place::kGm;
            output.address = staging().room_for_output(window.offset + window.span());
        }
        order_pipes(HardEvent::V_MTE3);
        if constexpr (kHasVector)
            order_pipes(HardEvent::MTE2_MTE3);
        await(send(task, output, kOnce));
        if (output.is_staged)
            fetch_window(dst, output.address, window);
    }

    /* Has a task write `count` results, each of `parts_of_one` tiles or products, to the workspace.
     */
    AIC_API void fill_backlog(Task task, const Output &output, uint32_t count,
                              uint32_t parts_of_one) {
        order_pipes(HardEvent::MTE2_MTE3); /* the last results may still be on their way to UB */
        backlog_ = {count, 0, parts(count, Backlog::kReplies)};
        uint32_t last = send(task, output, backlog_.per_reply * parts_of_one, backlog_.replies());
        backlog_.first_reply = last - backlog_.replies() + 1;
    }

    AIC_API GlobalTensor<Result> take_from_backlog(uint64_t address) {
        await(backlog_.reply_for_next());
        backlog_.taken++;
        GlobalTensor<Result> results;
        results.SetGlobalBuffer((__gm__ Result *)(address));
        return results;
    }

    constexpr uint32_t gm_pitch() const {
        if (Layout::kIsNz || Layout::kIsDn)
            return this->whole_lines_[kLeft];
        return padded(this->result_columns_ ? this->result_columns_ : this->whole_lines_[kRight],
                      Layout::kColumnUnit);
    }

    Backlog backlog_ = {};
    uint32_t bias_rows_ = 1;

private:
    template <bool mayBe> AIC_API void stage_if_in_ub(Matrix &matrix, uint64_t bytes) {
        if (matrix.place != Place::kUb)
            return;
        if constexpr (!mayBe)
            AIC_FAIL(ILLEGAL,
                     "a Matmul operand is in UB, but its MatmulType gives another position");
        matrix.address = stage(uint32_t(matrix.address), bytes);
        matrix.place = Place::kGm;
        is_staged_ = true;
    }

    __aicore__ bool start_one() {
        if (!start())
            return false;
        const Matrix *factors = request_.problem.factors;
        stage_inputs(this->template own_bytes<kLeft>(factors[kLeft]),
                     this->template own_bytes<kRight>(factors[kRight]));
        return true;
    }

    /* For a call that leaves nothing for a later Iterate to go on with. */
    AIC_API bool start_whole() {
        bool has_work = start_one();
        this->restart();
        return has_work;
    }

    AIC_API void multiply() {
        send(Task::kMultiply, request_.output, 0);
        if constexpr (Link::kIsRemote)
            Client::get().await_consumed();
    }

    __aicore__ bool iterate(bool accumulates) {
        if (!has_started_)
            start_one();
        else if (!is_done_)
            is_done_ = !advance<Spec>(request_, request_.tile);
        if (is_done_)
            return false;
        request_.accumulates = accumulates;
        last_tile_ = request_.tile;
        multiply();
        return true;
    }

    __aicore__ bool iterate_later(bool accumulates) {
        if (has_started_)
            return ++iterations_ < backlog_.count;
        if (!start_one())
            return false;
        uint32_t count = 1;
        for (Tile tile = {}; advance<Spec>(request_, tile);)
            count++;
        iterations_ = 0;
        request_.accumulates = accumulates;
        if (workspace_) {
            fill_backlog(Task::kAll,
                         {.address = workspace_,
                          .place = Place::kGm,
                          .packing = Packing::kTight,
                          .is_staged = true},
                         count, 1);
        } else {
            backlog_ = {count};
            multiply();
        }
        return true;
    }

    /* Has the tile that GetTensorC should take summed in L0C. */
    AIC_API bool reach_tile() {
        if constexpr (Link::kIsIdle)
            return false;
        if (!backlog_.count) {
            request_.tile = last_tile_;
        } else if (backlog_.taken++) {
            if (!advance<Spec>(request_, request_.tile))
                AIC_FAIL(ILLEGAL, "GetTensorC is called more often than the product has tiles");
            multiply();
        }
        return true;
    }

    AIC_API Output to_gm(const GlobalTensor<Result> &c, uint8_t atomic, bool is_sequential) const {
        return {.address = AIC_GLOBAL(c.GetPhyAddr()),
                .pitch = gm_pitch(),
                .place = Place::kGm,
                .packing = is_sequential ? Packing::kEveryBase : Packing::kInPlace,
                .atomic = atomic,
                .l2 = c.GetL2Policy()};
    }

    constexpr Window tile_window() const {
        return Layout::window(request_, request_.output, request_.tile);
    }

    /* All of C in a tensor on chip, or this vector core's half of it. */
    AIC_API Window whole_window(const LocalTensor<Result> &c) const {
        const uint32_t *lines = request_.problem.lines;
        return Layout::share_of(is_in_ub(c), 0, 0, lines[kLeft], lines[kRight], 0);
    }

    Link link_;
    Tile last_tile_ = {};
    uint32_t iterations_ = 0;
    bool is_done_ = true, is_staged_ = false, is_tile_unfetched_ = false;
};

} // namespace aicsim::mm

#endif
