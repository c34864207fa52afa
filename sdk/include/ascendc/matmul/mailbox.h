/* How vector cores send requests to their cube core. Each has a ring of messages in the library's
 * workspace, and doorbells say when there is something to read, so that nobody spins. */
#ifndef AICSIM_ASCENDC_MATMUL_MAILBOX_H
#define AICSIM_ASCENDC_MATMUL_MAILBOX_H

#include "ascendc/matmul/request.h"

namespace aicsim::mm {

constexpr uint32_t kMaxObjects = 8;
constexpr uint32_t kMostRings = 15; /* that a doorbell can count */

/* The cube core's bells. A vector core rings the first, and the one that is its own. */
enum { kAnyoneBell, kFirstClientBell };
/* A vector core's: a message was read, its inputs were, or an object has results. */
enum { kReadBell, kConsumedBell, kFirstReplyBell };

AIC_API void ring(pipe_t after, uint32_t bell, uint32_t client = 0) {
    aic_cross_set(after, AIC_CROSS_DOORBELL, client * 16 + bell);
}

AIC_API void wait_for_ring(uint32_t bell) {
    aic_cross_wait(PIPE_S, AIC_CROSS_DOORBELL, bell);
}

AIC_API uint32_t client_count() {
    return uint32_t(aic_get_spr(AIC_SPR_BLOCK_VECTOR_CORES));
}

AIC_API void ring_askers(const Request &request, pipe_t after, uint32_t bell) {
    ring(after, bell, request.client);
    if (request.is_joint)
        ring(after, bell, 1);
}

/* Tells those who asked as their results are written. */
class Progress {
public:
    AIC_API explicit Progress(const Request &request) : request_(request) {}

    AIC_API void count() {
        if (++unreported_ == request_.reply_every)
            finish();
    }

    AIC_API void finish() {
        if (request_.reply_every && unreported_)
            ring_askers(request_, PIPE_FIX, kFirstReplyBell + request_.object);
        unreported_ = 0;
    }

private:
    const Request &request_;
    uint32_t unreported_ = 0;
};

/* A vector core's share of the workspace: a count of its messages, their ring, and then room for
 * what passes between UB and the cube core. */
class Mailbox {
public:
    static constexpr uint32_t kSlots = kMostRings / 2;

    constexpr Mailbox() {}
    AIC_API Mailbox(AIC_ANY uint8_t *workspace, uint32_t client) {
        uint64_t seat = aic_get_spr(AIC_SPR_SEAT), clients = greater(client_count(), 1);
        bytes_ = uint32_t(AscendC::RESERVED_WORKSPACE / ((seat >> 32) * clients) / kSlotBytes *
                          kSlotBytes);
        start_ = (uint8_t *)workspace + (uint32_t(seat) * clients + client) * bytes_;
    }

    AIC_API void set_count(uint32_t count) const { store<kCountMarks>((uint32_t *)start_, count); }
    AIC_API uint32_t count() const { return load<kCountMarks>((uint32_t *)start_); }

    AIC_API void write(uint32_t number, const LongRequest &request) const {
        const Word *words = reinterpret_cast<const Word *>(&request);
        for (uint32_t i = 0; i < words_in(request); i++)
            store<AIC_UNCACHED>(slot(number) + i, uint64_t(words[i]));
    }

    AIC_API void read(uint32_t number, LongRequest &request) const {
        const uint64_t *message = slot(number);
        for (uint32_t at = 0; at < sizeof request; at += kLineBytes)
            asc_dcci_single(message + at / sizeof *message);
        for (uint32_t at = 0; at < sizeof(Request); at += kLineBytes)
            asc_datacache_preload(message, at);
        Word *words = reinterpret_cast<Word *>(&request);
        words[0] = message[0];
        for (uint32_t i = 1, count = words_in(request); i < count; i++)
            words[i] = message[i];
    }

    /* The cube core's answer to a question. It lies after the line of the count. */
    template <typename T> AIC_API void write_answer(const T &answer) const {
        static_assert(sizeof answer % sizeof(Word) == 0 &&
                      sizeof answer <= kSlotBytes - kLineBytes);
        const Word *words = reinterpret_cast<const Word *>(&answer);
        for (uint32_t i = 0; i < sizeof answer / sizeof(Word); i++)
            store<AIC_UNCACHED>((uint64_t *)(start_ + kLineBytes) + i, uint64_t(words[i]));
    }

    template <typename T> AIC_API T read_answer() const {
        for (uint32_t at = 0; at < sizeof(T); at += kLineBytes)
            asc_dcci_single(start_ + kLineBytes + at);
        return *reinterpret_cast<const T *>(start_ + kLineBytes);
    }

    /* Inputs wait at their own offsets in UB, and results at the far end. */
    AIC_API uint64_t room_for_input(uint32_t offset, uint64_t bytes) {
        inputs_end_ = greater(inputs_end_, uint32_t(offset + bytes));
        expect_room(0);
        return AIC_GLOBAL(start_) + kStaging + offset;
    }

    AIC_API uint64_t room_for_output(uint64_t bytes) const {
        bytes = padded(uint32_t(bytes), kSlotBytes);
        expect_room(bytes);
        return AIC_GLOBAL(start_) + bytes_ - bytes;
    }

private:
    typedef uint64_t Word __attribute__((may_alias));

    static constexpr int kCountMarks = AIC_ORDERING | AIC_UNCACHED;
    static constexpr uint32_t kLineBytes = 64, kSlotBytes = 512,
                              kStaging = (1 + kSlots) * kSlotBytes;
    static_assert(sizeof(LongRequest) <= kSlotBytes);

    static constexpr uint32_t words_in(const Request &request) {
        if (request.task == Task::kEnd || request.task == Task::kTiling ||
            request.task == Task::kQuit)
            return 1;
        bool is_long = request.task == Task::kBatch || request.task == Task::kCopyToL1;
        return (is_long ? sizeof(LongRequest) : sizeof(Request)) / sizeof(Word);
    }

    AIC_API uint64_t *slot(uint32_t number) const {
        return reinterpret_cast<uint64_t *>(start_ + (1 + number % kSlots) * kSlotBytes);
    }

    AIC_API void expect_room(uint64_t output_bytes) const {
        if (kStaging + inputs_end_ + output_bytes > bytes_)
            AIC_FAIL(CAPACITY,
                     "a Matmul's operands in UB pass through the library's workspace, and need %u "
                     "bytes of it where a core has %u",
                     inputs_end_ + output_bytes, bytes_ - kStaging);
    }

    uint8_t *start_ = nullptr;
    uint32_t bytes_ = 0, inputs_end_ = 0;
};

/* A vector core's end of the line. */
class Client {
public:
    AIC_API static Client &get() {
        static Client client;
        return client;
    }

    AIC_API void open(uint8_t *workspace) {
        mailbox = Mailbox(workspace, uint32_t(AscendC::GetSubBlockIdx()));
        is_open_ = true;
        has_heard_ = false;
        posted_ = 0;
    }

    /* The message follows the core's earlier copies to GM. Returns the number of the last reply
     * that the object is now owed. */
    __aicore__ uint32_t post(LongRequest &request, uint32_t replies = 0) {
        if (!is_open_)
            AIC_FAIL(ILLEGAL,
                     "a vector core uses a Matmul object with no cube core to serve it: that needs "
                     "a mixed kernel, and REGIST_MATMUL_OBJ in a scope that has not ended");
        uint32_t &owed = replies_owed_[request.object];
        if (owed + replies > kMostRings)
            await_reply(request.object, owed + replies - kMostRings);
        if (request.tells_consumed)
            await_consumed();
        is_consuming_ |= request.tells_consumed;
        await_slot();
        request.client = uint8_t(AscendC::GetSubBlockIdx());
        mailbox.write(posted_++, request);
        mailbox.set_count(posted_);
        ring(PIPE_MTE3, kFirstClientBell + request.client);
        ring(PIPE_MTE3, kAnyoneBell);
        return owed += replies;
    }

    __aicore__ void await_reply(uint32_t object, uint32_t number) {
        for (; replies_heard_[object] < number; replies_heard_[object]++)
            wait_for_ring(kFirstReplyBell + object);
    }

    AIC_API void await_next_reply(uint32_t object) {
        await_reply(object, lesser(replies_heard_[object] + 1, replies_owed_[object]));
    }

    /* Until the cube core has read the inputs of the last request that asked to be told. */
    AIC_API void await_consumed() {
        if (is_consuming_)
            wait_for_ring(kConsumedBell);
        is_consuming_ = false;
    }

    /* Leaves no bell ringing. */
    __aicore__ void close(bool dismisses_server) {
        LongRequest quit;
        quit.task = Task::kQuit;
        quit.object = 0;
        quit.is_joint = quit.tells_consumed = false;
        if (dismisses_server)
            post(quit);
        await_consumed();
        for (uint32_t object = 0; object < kMaxObjects; object++)
            await_reply(object, replies_owed_[object]);
        for (unread_ += !has_heard_; unread_ > 0; unread_--)
            wait_for_ring(kReadBell);
        is_open_ = false;
    }

    Mailbox mailbox;

private:
    /* The first ring says that the cube core has cleared the count. */
    AIC_API void await_slot() {
        if (!has_heard_ || unread_ == Mailbox::kSlots)
            wait_for_ring(kReadBell);
        unread_ = lesser(unread_ + 1, Mailbox::kSlots);
        has_heard_ = true;
    }

    uint32_t posted_ = 0, unread_ = 0;
    uint32_t replies_owed_[kMaxObjects] = {}, replies_heard_[kMaxObjects] = {};
    bool is_open_ = false, has_heard_ = false, is_consuming_ = false;
};

/* The cube core's end. */
class Server {
public:
    static constexpr uint32_t kAnyClient = 2;

    AIC_API static Server &get() {
        static Server server;
        return server;
    }

    AIC_API void open(uint8_t *workspace) {
        for (uint32_t client = 0; client < client_count(); client++) {
            mailboxes_[client] = Mailbox(workspace, client);
            mailboxes_[client].set_count(0);
            read_[client] = 0;
            is_there_[client] = true;
            ring(PIPE_MTE3, kReadBell, client);
        }
    }

    constexpr bool has_clients() const { return is_there_[0] || is_there_[1]; }

    /* Both clients send a joint request, and the first one's counts. */
    __aicore__ void receive(LongRequest &request, uint32_t client = kAnyClient) {
        read(request, client);
        client = request.client;
        request.is_joint &= is_there_[0] && is_there_[1];
        if (!request.is_joint)
            return;
        LongRequest twin;
        read(twin, 1 - client);
        if (twin.task != request.task || twin.object != request.object)
            AIC_FAIL(
                ILLEGAL,
                "A and B both have IBShare, so both vector cores must make the same Matmul calls");
        if (client == 1)
            request = twin;
    }

    template <typename T> AIC_API void answer(const Request &request, const T &value) const {
        mailboxes_[request.client].write_answer(value);
        ring(PIPE_MTE3, kFirstReplyBell + request.object, request.client);
    }

private:
    __aicore__ void read(LongRequest &request, uint32_t client) {
        wait_for_ring(kAnyoneBell);
        last_ = client == kAnyClient ? next_client() : client;
        wait_for_ring(kFirstClientBell + last_);
        mailboxes_[last_].read(read_[last_]++, request);
        ring(PIPE_MTE3, kReadBell, last_);
        is_there_[last_] = request.task != Task::kQuit;
    }

    /* One has rung. They take turns if both have. */
    AIC_API uint32_t next_client() const {
        uint32_t other = 1 - last_;
        if (!is_there_[last_] || !is_there_[other])
            return is_there_[last_] ? last_ : other;
        return mailboxes_[other].count() > read_[other] ? other : last_;
    }

    Mailbox mailboxes_[2];
    uint32_t read_[2] = {}, last_ = 1;
    bool is_there_[2] = {};
};

} // namespace aicsim::mm

#endif
