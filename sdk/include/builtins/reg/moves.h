/* The builtins that load and store registers. An offset counts the pointer's elements, or bytes for
 * a mask. With POST_UPDATE the access is at the pointer, which then moves on by the offset. */
#ifndef AICSIM_BUILTINS_REG_MOVES_H
#define AICSIM_BUILTINS_REG_MOVES_H

#include "builtins/reg/masks.h"
#include "builtins/special.h"

/* One to four strides, outermost first. aicsim-cc puts the index of an enclosing loop before each.
 */
#define vag_b8(...) __aic_with_loops__(1, __VA_ARGS__)
#define vag_b16(...) __aic_with_loops__(2, __VA_ARGS__)
#define vag_b32(...) __aic_with_loops__(4, __VA_ARGS__)

namespace __cce_simd {

template <auto dist, typename R, int bytes = Distribution<dist>::bytes>
constexpr aic_type kMoved = bytes == 0   ? kBits<R>
                            : bytes == 1 ? AIC_U8
                            : bytes == 2 ? AIC_U16
                            : bytes == 4 ? AIC_U32
                                         : AIC_U64;

/* Where an access goes that is `bytes` from the pointer, or that then moves the pointer so far. */
template <Post post, typename E> AIC_API uintptr_t step(E *&pointer, int64_t bytes) {
    uintptr_t address = uintptr_t(pointer);
    if constexpr (post == Post::NO_POST_UPDATE_VALUE)
        return address + bytes;
    advance(pointer, bytes);
    return address;
}

template <Dist dist, typename T> AIC_API void load(uintptr_t address, aic_vector<T> &dst) {
    constexpr int mode = Distribution<dist>::mode;
    static_assert(mode != kTwoRegisters, "this distribution loads two registers");
    constexpr aic_type bits = kMoved<dist, aic_vector<T>>;
    AIC_WRITE(AIC_ROW(load, bits, mode), dst, AIC_X(address), AIC_N(dst));
}

template <Dist dist, typename T>
AIC_API void load(uintptr_t address, aic_vector<T> &even, aic_vector<T> &odd) {
    static_assert(Distribution<dist>::mode == kTwoRegisters,
                  "this distribution loads one register");
    constexpr aic_type bits = kMoved<dist, aic_vector<T>>;
    AIC_WRITE2(AIC_ROW(load_two, bits, 0), even, odd, AIC_X(address), AIC_N(even));
}

template <Dist dist> AIC_API void load(uintptr_t address, vector_bool &dst) {
    constexpr int mode = dist == Dist::DIST_US   ? AIC_LOAD_UPSAMPLE
                         : dist == Dist::DIST_DS ? AIC_LOAD_DOWNSAMPLE
                                                 : AIC_LOAD_WHOLE;
    AIC_WRITE(AIC_ROW(load_mask, AIC_NONE, mode), dst, AIC_X(address), AIC_N(dst));
}

template <DistVST dist, typename T>
AIC_API void store(uintptr_t address, AIC_MASK, const aic_vector<T> &src) {
    constexpr int mode = Distribution<dist>::mode;
    static_assert(mode != kTwoRegisters, "this distribution stores two registers");
    constexpr aic_type bits = kMoved<dist, aic_vector<T>>;
    AIC_DO(AIC_ROW(store, bits, mode), AIC_V(src), AIC_X(address), AIC_V(mask), AIC_N(src));
}

/* The hardware ignores the mask. */
template <DistVST dist, typename T>
AIC_API void store(uintptr_t address, const vector_bool &, const aic_vector<T> &even,
                   const aic_vector<T> &odd) {
    static_assert(Distribution<dist>::mode == kTwoRegisters,
                  "this distribution stores one register");
    constexpr aic_type bits = kMoved<dist, aic_vector<T>>;
    AIC_DO(AIC_ROW(store_two, bits, 0), AIC_V(even), AIC_V(odd), AIC_X(address), AIC_N(even));
}

template <Dist dist> AIC_API void store(uintptr_t address, const vector_bool &src) {
    constexpr int mode = dist == Dist::DIST_PK ? AIC_STORE_PACK : AIC_STORE_WHOLE;
    AIC_DO(AIC_ROW(store_mask, AIC_NONE, mode), AIC_V(src), AIC_X(address), AIC_N(src));
}

} // namespace __cce_simd

#define AIC_LIST(...) __VA_ARGS__
#define AIC_UPDATES , AIC_MODE(Post, post)

/* An aligned access has three forms: at an offset, at a pointer that may advance, and through an
 * address register. `types` and `registers` are lists in parentheses, as is what follows the
 * distribution. */
#define AIC_ALIGNED(by_offset, by_register, Kind, unit, types, registers, after, access, ...) \
    template <AIC_LIST types typename E, __cce_simd::Kind dist>                               \
    AIC_API void by_offset(AIC_LIST registers, __ubuf__ E *pointer, int32_t offset,           \
                           AIC_MODE(Kind, dist) AIC_LIST after) {                             \
        __cce_simd::access<dist>(uintptr_t(pointer) + offset * int64_t(unit), __VA_ARGS__);   \
    }                                                                                         \
    template <AIC_LIST types typename E, __cce_simd::Kind dist, __cce_simd::Post post>        \
    AIC_API void by_offset(AIC_LIST registers, __ubuf__ E *&pointer, int32_t offset,          \
                           AIC_MODE(Kind, dist) AIC_LIST after AIC_UPDATES) {                 \
        __cce_simd::access<dist>(__cce_simd::step<post>(pointer, offset * int64_t(unit)),     \
                                 __VA_ARGS__);                                                \
    }                                                                                         \
    template <AIC_LIST types typename E, __cce_simd::Kind dist>                               \
    AIC_API void by_register(AIC_LIST registers, __ubuf__ E *pointer, vector_address at,      \
                             AIC_MODE(Kind, dist) AIC_LIST after) {                           \
        __cce_simd::access<dist>(uintptr_t(pointer) + at.offset, __VA_ARGS__);                \
    }
AIC_ALIGNED(vlds, vld, Dist, sizeof(E), (typename D, ), (D && dst), (), load, AIC_R(dst))
AIC_ALIGNED(vlds, vld, Dist, sizeof(E), (typename D, typename O, ), (D && even, O &&odd), (), load,
            AIC_R(even), AIC_R(odd))
AIC_ALIGNED(plds, pld, Dist, 1, (), (vector_bool & dst), (), load, dst)
AIC_ALIGNED(vsts, vst, DistVST, sizeof(E), (typename A, ), (const A &src), (, AIC_MASK), store,
            mask, AIC_R(src))
AIC_ALIGNED(vsts, vst, DistVST, sizeof(E), (typename A, typename B, ),
            (const A &even, const B &odd), (, AIC_MASK), store, mask, AIC_R(even), AIC_R(odd))
AIC_ALIGNED(psts, pst, Dist, 1, (), (const vector_bool &src), (), store, src)
#undef AIC_ALIGNED
#undef AIC_LIST

#define AIC_MOVE(row) AIC_ROW(row, __cce_simd::kBits<A>, 0)
#define AIC_WHICH(operand) AIC_N(AIC_R(operand))

/* `strides` has the stride between blocks in its high half, and the offset in blocks in its low. */
template <typename A, typename E, __cce_simd::Post post>
AIC_API void vsldb(A &&dst, __ubuf__ E *&src, uint32_t strides, AIC_MASK AIC_UPDATES) {
    uintptr_t address = __cce_simd::step<post>(src, uint16_t(strides) * AIC_BLOCK_BYTES);
    AIC_WRITE(AIC_MOVE(load_blocks), AIC_R(dst), AIC_X(address), AIC_X(strides >> 16), AIC_V(mask),
              AIC_WHICH(dst));
}

template <typename A, typename E>
AIC_API void vsldb(A &&dst, __ubuf__ E *src, uint32_t strides, AIC_MASK) {
    vsldb(dst, src, strides, mask, NO_POST_UPDATE);
}

template <typename A, typename E, __cce_simd::Post post>
AIC_API void vsstb(const A &src, __ubuf__ E *&dst, uint32_t strides, AIC_MASK AIC_UPDATES) {
    uintptr_t address = __cce_simd::step<post>(dst, uint16_t(strides) * AIC_BLOCK_BYTES);
    AIC_DO(AIC_MOVE(store_blocks), AIC_IN(src), AIC_X(address), AIC_X(strides >> 16), AIC_V(mask),
           AIC_WHICH(src));
}

template <typename A, typename E>
AIC_API void vsstb(const A &src, __ubuf__ E *dst, uint32_t strides, AIC_MASK) {
    vsstb(src, dst, strides, mask, NO_POST_UPDATE);
}

template <typename D, typename E, typename I>
AIC_API void vgather2(D &&dst, __ubuf__ E *src, const I &indices, AIC_MASK) {
    AIC_WRITE(AIC_CODE(AIC_OP_reg_gather, AIC_BITS_OF(E), __cce_simd::kBits<I>, 0), AIC_R(dst),
              AIC_X(src), AIC_IN(indices), AIC_V(mask), AIC_WHICH(dst));
}
#define vgather2_bc vgather2

template <typename A, typename E, typename I>
AIC_API void vscatter(const A &src, __ubuf__ E *dst, const I &indices, AIC_MASK) {
    AIC_DO(AIC_CODE(AIC_OP_reg_scatter, AIC_BITS_OF(E), __cce_simd::kBits<I>, 0), AIC_IN(src),
           AIC_X(dst), AIC_IN(indices), AIC_V(mask), AIC_WHICH(src));
}

template <typename D, typename I>
AIC_API void vgatherb(D &&dst, const __ubuf__ void *src, const I &offsets,
                      AIC_MASK = pset_b8(PAT_ALL)) {
    AIC_WRITE(AIC_ROW(gather_blocks, AIC_NONE, 0), AIC_R(dst), AIC_X(src), AIC_IN(offsets),
              AIC_V(mask), AIC_WHICH(dst));
}

AIC_API void vlda(vector_align &carry, const __ubuf__ void *src, vector_address at) {
    AIC_WRITE(AIC_ROW(load_prime, AIC_NONE, 0), carry, AIC_AT(src, at.offset));
}

AIC_API void vldas(vector_align &carry, const __ubuf__ void *src) {
    vlda(carry, src, {});
}

template <typename A>
AIC_API void vldu(A &&dst, vector_align &carry, vector_address at, const __ubuf__ void *src,
                  uint32_t = 0) {
    AIC_WRITE_UPDATE(AIC_MOVE(load_unaligned), AIC_R(dst), carry, AIC_AT(src, at.offset),
                     AIC_X(at.step), AIC_WHICH(dst));
}

template <typename A> AIC_API void vldus(A &&dst, vector_align &carry, const __ubuf__ void *src) {
    vldu(dst, carry, {0, AIC_VREG_BYTES}, src);
}

template <typename A, typename E, __cce_simd::Post post>
AIC_API void vldus(A &&dst, vector_align &carry, __ubuf__ E *&src, uint32_t count AIC_UPDATES) {
    vldu(dst, carry, {0, uint32_t(count * sizeof(E))}, src);
    __cce_simd::step<post>(src, count * sizeof(E));
}

template <typename A, typename E>
AIC_API void vstus(vector_align &carry, uint32_t count, const A &src, __ubuf__ E *dst) {
    AIC_UPDATE(AIC_MOVE(store_unaligned), carry, AIC_IN(src), AIC_X(dst), AIC_X(count * sizeof(E)),
               AIC_WHICH(src));
}

template <typename A, typename E, __cce_simd::Post post>
AIC_API void vstus(vector_align &carry, uint32_t count, const A &src,
                   __ubuf__ E *&dst AIC_UPDATES) {
    vstus(carry, count, src, dst);
    __cce_simd::step<post>(dst, count * sizeof(E));
}

template <typename A, __cce_simd::Post post>
AIC_API void vstu(vector_align &carry, vector_address at, const A &src,
                  __ubuf__ void *dst AIC_UPDATES) {
    AIC_UPDATE(AIC_MOVE(store_unaligned), carry, AIC_IN(src), AIC_AT(dst, at.offset),
               AIC_X(aic_bytes_stored(at)), AIC_WHICH(src));
}

/* AR says where, and the last vsqz with MODE_STORED how much. */
template <typename A, __cce_simd::Post post>
AIC_API void vstur(vector_align &carry, const A &src, __ubuf__ void *dst AIC_UPDATES) {
    AIC_UPDATE(AIC_MOVE(store_squeezed), carry, AIC_IN(src), AIC_X(dst), AIC_WHICH(src));
}

template <typename E>
AIC_API void pstu(vector_align &carry, const vector_bool &src, __ubuf__ E *&dst) {
    AIC_UPDATE(AIC_ROW(store_mask_unaligned, AIC_BITS_OF(E), 0), carry, AIC_V(src), AIC_X(dst),
               AIC_N(src));
    __cce_simd::advance(dst, AIC_MASK_BYTES / sizeof(E));
}

/* These store what was held back. The register knows where its bytes belong. */
AIC_API void vstar(vector_align carry, const __ubuf__ void *) {
    AIC_UPDATE(AIC_ROW(store_tail, AIC_NONE, 0), carry, AIC_X(0));
}

AIC_API void vsta(const vector_align &carry, const __ubuf__ void *dst, vector_address) {
    vstar(carry, dst);
}

AIC_API void vstas(const vector_align &carry, const __ubuf__ void *dst, int32_t) {
    vstar(carry, dst);
}

template <typename E, __cce_simd::Post post>
AIC_API void vstas(const vector_align &carry, __ubuf__ E *&dst, int32_t offset AIC_UPDATES) {
    vstar(carry, dst);
    __cce_simd::step<post>(dst, offset * int64_t(sizeof(E)));
}

AIC_API void sprclr(decltype(SPR_AR)) {
    AIC_DO(AIC_ROW(clear_ar, AIC_NONE, 0), AIC_X(0));
}

AIC_API void sprsts(decltype(SPR_AR), __ubuf__ void *dst, int32_t bytes) {
    *(__ubuf__ uint32_t *)(uintptr_t(dst) + bytes) = uint32_t(aic_get_spr(AIC_SPR_AR));
}

AIC_REGISTER_READER(get_ar, AR)

#undef AIC_WHICH
#undef AIC_MOVE
#undef AIC_UPDATES

#endif
