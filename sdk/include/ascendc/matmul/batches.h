/* A Matmul object's calls for batches of products. */
#ifndef AICSIM_ASCENDC_MATMUL_BATCHES_H
#define AICSIM_ASCENDC_MATMUL_BATCHES_H

#include "ascendc/matmul/object.h"

namespace aicsim::mm {

template <class Spec, bool isServed> class BatchObject : public Object<Spec, isServed> {
    using Base = Object<Spec, isServed>;
    using Layout = ResultLayout<Spec>;
    using Result = typename Spec::Result;
    using Base::backlog_, Base::kOnce, Inputs<Spec>::request_;

public:
    AIC_API BatchObject() {}

    /* A client's call gives the batches of A and B here. The cube core's own has had them from
     * SetBatchNum, and gives enPartialSum and enAtomic in their place. */
    template <bool sync = true, bool willWait = false, typename Tensor>
    AIC_API void IterateBatch(const Tensor &c, uint32_t first, uint32_t second, bool isSequential,
                              uint32_t strideA = 0, uint32_t strideB = 0, uint32_t = 0,
                              bool enPartialSum = false, uint8_t atomic = 0) {
        if constexpr (isServed)
            this->SetBatchNum(first, second);
        if (start_batch(1, strideA, strideB, isServed ? enPartialSum : first))
            run<sync, willWait>(c, isSequential, isServed ? atomic : second);
    }

    template <bool sync = true, bool willWait = false>
    AIC_API void IterateNBatch(uint32_t rounds, uint32_t batchA, uint32_t batchB, bool isSequential,
                               uint32_t strideA = 0, uint32_t strideB = 0, uint32_t = 0) {
        if (!this->workspace_)
            AIC_FAIL(ILLEGAL,
                     "IterateNBatch writes to the workspace, but SetWorkspace was not called");
        this->SetBatchNum(batchA, batchB);
        if (!start_batch(rounds, strideA, strideB, false))
            return;
        GlobalTensor<Result> c;
        c.SetGlobalBuffer((__gm__ Result *)(this->workspace_));
        if constexpr (sync || willWait)
            run<sync, willWait>(c, isSequential, 0);
        else
            this->fill_backlog(Task::kBatch, batch_output(c, isSequential), rounds, round_size());
    }

    template <bool sync = true>
    AIC_API GlobalTensor<Result> GetBatchTensorC(uint32_t, uint32_t, bool = false) {
        if (backlog_.taken >= backlog_.count)
            AIC_FAIL(ILLEGAL, "GetBatchTensorC finds no results: it needs an IterateNBatch<false> "
                              "with rounds left");
        return this->take_from_backlog(
            this->workspace_ + request_.batch.result.offset_of(backlog_.taken * round_size()));
    }

    template <bool sync = true>
    AIC_API void GetBatchTensorC(const LocalTensor<Result> &c, uint32_t batchA, uint32_t batchB,
                                 bool = false) {
        uint64_t results = AIC_GLOBAL(GetBatchTensorC<sync>(batchA, batchB).GetPhyAddr());
        fetch_window(uint32_t(c.GetPhyAddr()), results, span_of(request_.output, round_size()));
        this->WaitGetTensorC();
    }

    template <bool sync = true, typename... Arguments>
    AIC_API auto GetBatchC(const Arguments &...arguments) {
        return GetBatchTensorC<sync>(arguments...);
    }

    AIC_API void WaitIterateBatch() { this->WaitIterateAll(); }

private:
    constexpr uint32_t round_size() const {
        return greater(this->batches_[kLeft], this->batches_[kRight]);
    }

    static constexpr bool is_interleaved(LayoutMode layout) {
        return layout == LayoutMode::BSNGD || layout == LayoutMode::SBNGD;
    }

    /* The matrices of BSNGD and SBNGD lie side by side, so this also gives their pitch. */
    template <typename Type>
    AIC_API static BatchWalk interleave(const BatchAxes &axes, uint32_t &pitch) {
        uint32_t group =
            greater(axes.n * axes.g * (Type::layout == LayoutMode::SBNGD ? axes.b : 1), 1);
        uint64_t row = bytes_of<typename Type::T>(uint64_t(axes.d));
        pitch = group * axes.d;
        return {row, row * group * axes.s, group, 1};
    }

    /* Returns the bytes from the factor's first matrix to the end of its last. */
    template <Side side> AIC_API uint64_t walk_factor(uint32_t given_stride) {
        using Type = typename Base::template TypeOf<side>;
        Matrix &matrix = request_.problem.factors[side];
        BatchWalk &walk = request_.batch.factors[side];
        uint64_t bytes = this->template own_bytes<side>(matrix);
        matrix.pitch = this->template own_pitch<side>(matrix);
        walk = {0, bytes, 1};
        if constexpr (is_interleaved(Type::layout)) {
            walk = interleave<Type>(this->axes_[side], matrix.pitch);
            bytes = walk.group_stride - (walk.group - 1) * walk.stride;
        }
        if (given_stride)
            walk = {0, bytes_of<typename Type::T>(uint64_t(given_stride)), 1};
        walk.share = round_size() / this->batches_[side];
        return walk.offset_of(request_.batch.products - 1) + bytes;
    }

    __aicore__ bool start_batch(uint32_t rounds, uint32_t stride_a, uint32_t stride_b,
                                bool accumulates) {
        uint32_t of_a = this->batches_[kLeft], of_b = this->batches_[kRight];
        bool has_work = this->start() && rounds && of_a && of_b;
        this->restart();
        if (!has_work)
            return false;
        if (round_size() % lesser(of_a, of_b))
            AIC_FAIL(ILLEGAL, "of the batches of A and B, %u and %u, one must divide the other",
                     of_a, of_b);
        request_.accumulates = accumulates;
        request_.batch.products = rounds * round_size();
        this->bias_rows_ = Spec::kConfig.isBiasBatch ? request_.batch.products : 1;
        uint64_t a_bytes = walk_factor<kLeft>(stride_a);
        this->stage_inputs(a_bytes, walk_factor<kRight>(stride_b));
        this->bias_rows_ = 1;
        return true;
    }

    constexpr Window one_result(uint32_t pitch) const {
        return Layout::window(0, 0, this->lines_[kLeft], this->lines_[kRight], pitch);
    }

    /* If C has no G axis where a factor has one, the products of a group are summed. */
    template <typename Tensor> AIC_API Output batch_output(const Tensor &c, bool is_sequential) {
        Matrix place = matrix_at(c);
        Output output = {.address = place.address,
                         .pitch = Layout::tight_pitch(this->lines_[kLeft], this->lines_[kRight]),
                         .place = place.place,
                         .l2 = place.l2,
                         .sub_block = this->sub_block_};
        Window one = one_result(output.pitch);
        BatchWalk &walk = request_.batch.result = {0, one.count * one.stride, 1, 1};
        const BatchAxes *axes = this->axes_;
        if (is_interleaved(Spec::C::layout) && !is_sequential)
            walk = interleave<typename Spec::C>(axes[2], output.pitch);
        if (Spec::C::layout != LayoutMode::NORMAL && axes[2].g == 1)
            walk.share = greater(greater(axes[kLeft].g, axes[kRight].g), 1);
        return output;
    }

    AIC_API Window span_of(const Output &output, uint32_t products) const {
        uint64_t bytes =
            request_.batch.result.offset_of(products - 1) + one_result(output.pitch).span();
        return {0, bytes, 1, uint32_t(bytes)};
    }

    template <bool sync, bool willWait>
    AIC_API void run(const GlobalTensor<Result> &c, bool is_sequential, uint8_t atomic) {
        Output output = batch_output(c, is_sequential);
        output.atomic = atomic;
        uint32_t reply = this->send(Task::kBatch, output, sync || willWait ? kOnce : 0);
        if constexpr (sync || kHasCube)
            this->await(reply);
    }

    template <bool, bool>
    AIC_API void run(const LocalTensor<Result> &c, bool is_sequential, uint8_t) {
        Output output = batch_output(c, is_sequential);
        if (request_.batch.result.share > 1)
            AIC_UNSUPPORTED("a batch that is summed over G, with its results on chip");
        this->deliver(Task::kBatch, output, span_of(output, request_.batch.products));
        this->WaitGetTensorC();
    }
};

} // namespace aicsim::mm

#endif
