/* REGIST_MATMUL_OBJ. In a mixed kernel it turns the cube core into a server, and the vector cores
 * into its clients until the scope ends. */
#ifndef AICSIM_ASCENDC_MATMUL_SESSION_H
#define AICSIM_ASCENDC_MATMUL_SESSION_H

#include "ascendc/matmul/batches.h"

namespace aicsim::mm {

template <typename T> constexpr bool kIsObject = std::is_class_v<std::remove_reference_t<T>>;

/* The macro's arguments are objects, each of which its tiling may follow. */
AIC_API void enrol_all(uint8_t) {}

template <class Matmul, typename... Rest>
AIC_API void enrol_all(uint8_t number, Matmul &object, Rest &&...rest);

template <class Matmul, typename Next, typename... Rest>
AIC_API void enrol_rest(uint8_t number, Matmul &object, Next &&next, Rest &&...rest) {
    if constexpr (kIsObject<Next>) {
        enrol_all(number + 1, next, rest...);
    } else {
        if constexpr (std::is_void_v<std::remove_pointer_t<std::remove_reference_t<Next>>>)
            object.Init((const TCubeTiling *)next);
        else
            object.Init(next);
        enrol_all(number + 1, rest...);
    }
}

template <class Matmul, typename... Rest>
AIC_API void enrol_all(uint8_t number, Matmul &object, Rest &&...rest) {
    object.enrol(number);
    if constexpr (sizeof...(rest) > 0)
        enrol_rest(number, object, rest...);
}

/* For each object that a null pointer follows. */
template <typename Last> AIC_API void ask_for_tilings(Last &) {}

template <typename First, typename Next, typename... Rest>
AIC_API void ask_for_tilings(First &first, Next &next, Rest &...rest) {
    if constexpr (kIsObject<First> && !kIsObject<Next>)
        if (next == nullptr)
            first.ask_for_tiling();
    ask_for_tilings(next, rest...);
}

/* ---- A client's copies into L1, which its cube core makes ---- */

__aicore__ inline void forward_copy(const aic_block_copy *bursts, const aic_nz_copy *rows,
                                    bool is_from_ub) {
    LongRequest request = {{.task = Task::kCopyToL1, .tells_consumed = is_from_ub}};
    request.copies_rows = rows;
    if (rows)
        request.rows = *rows;
    else
        request.bursts = *bursts;
    if (is_from_ub && bursts->count)
        request.bursts.src =
            stage(uint32_t(bursts->src),
                  (bursts->count * (bursts->blocks + bursts->src_gap) - bursts->src_gap) * kBlock);
    Client::get().post(request);
}

__aicore__ inline void copy_for_client(const LongRequest &request) {
    CubeCore::get().vacate_l1();
    if (request.copies_rows)
        AIC_ISSUE(copy_nd_to_nz, AIC_U8, AIC_NONE, 0, request.rows);
    else
        AIC_ISSUE(copy_gm_to_l1, AIC_NONE, AIC_NONE, 0, request.bursts);
    order_pipes(HardEvent::MTE2_MTE1);
    if (request.tells_consumed)
        ring(PIPE_MTE2, kConsumedBell, request.client);
}

/* ---- The cube core ---- */

template <typename Argument>
AIC_API void offer(const LongRequest &request, uint8_t &number, Argument &object,
                   bool &holds_tile) {
    if constexpr (kIsObject<Argument>)
        if (number++ == request.object)
            holds_tile = object.serve(request);
}

/* While a client's tile waits in L0C, the other client waits too. */
template <typename... Arguments> AIC_API void serve(Arguments &...arguments) {
    Server &server = Server::get();
    LongRequest request;
    bool holds_tile = false;
    while (server.has_clients()) {
        server.receive(request, holds_tile ? request.client : Server::kAnyClient);
        uint8_t number = 0;
        if (request.task == Task::kQuit)
            holds_tile = false;
        else if (request.task == Task::kCopyToL1)
            copy_for_client(request);
        else
            (offer(request, number, arguments, holds_tile), ...);
    }
    CubeCore::get().settle();
}

class Session {
public:
    AIC_API Session() {}

    AIC_API ~Session() {
        if (!is_client_)
            return;
        l1_courier() = nullptr;
        Client::get().close(!is_dual_master_);
    }

    /* Returns whether this core has served its clients, and has nothing left to do. */
    template <class Matmul, typename... Rest>
    AIC_API bool begin(uint8_t *workspace, Matmul &first, Rest &&...rest) {
        static_assert((1 + ... + kIsObject<Rest>) <= kMaxObjects,
                      "a kernel can register at most 8 Matmul objects");
        enrol_all(0, first, rest...);
        is_dual_master_ = Matmul::kIsDualMaster;
        if constexpr (!Matmul::kIsServed || kHasCube == kHasVector) {
            return false;
        } else if constexpr (kHasVector) {
            become_client(workspace);
            if (is_client_ && !is_dual_master_)
                ask_for_tilings(first, rest...);
            return false;
        } else {
            if (client_count() == 0)
                return false;
            Server::get().open(workspace);
            if constexpr (!Matmul::kIsDualMaster)
                serve(first, rest...);
            return !Matmul::kIsDualMaster;
        }
    }

private:
    AIC_API void become_client(uint8_t *workspace) {
        is_client_ = aic_get_spr(AIC_SPR_BLOCK_CUBE_CORES) != 0;
        if (!is_client_)
            return;
        /* Moves nothing, but shows that a kernel which does not name its cores needs vector ones.
         */
        AIC_COPY_BLOCKS(copy_ub_to_gm, 0, workspace, 0, 0, 0, 0, 0);
        Client::get().open(workspace);
        l1_courier() = forward_copy;
    }

    bool is_client_ = false, is_dual_master_ = false;
};

} // namespace aicsim::mm

#define AIC_MATMUL_SESSION_AT(line) aic_matmul_session_##line
#define AIC_MATMUL_SESSION(line) AIC_MATMUL_SESSION_AT(line)

#ifdef ASCENDC_CUBE_ONLY
#define REGIST_MATMUL_OBJ(pipe, workspace, ...) aicsim::mm::enrol_all(0, __VA_ARGS__)
#else
#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                    \
    aicsim::mm::Session AIC_MATMUL_SESSION(__LINE__);                              \
    if (AIC_MATMUL_SESSION(__LINE__).begin((uint8_t *)(workspace), __VA_ARGS__)) { \
        return;                                                                    \
    }
#endif
#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ

#endif
