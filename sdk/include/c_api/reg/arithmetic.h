/* Arithmetic on registers of element type T. each_type.h includes this, in C once per type. */

/* A row may end with more types that the call lacks. */
#define AIC_UNARY(name, code, ...)                                   \
    AIC_EXCEPT(AIC_64_BIT __VA_OPT__(|) __VA_ARGS__)                 \
    void name(AIC_OUT(AIC_REG) dst, AIC_REG src, vector_bool mask) { \
        AIC_WRITE(code, AIC_THE(dst), AIC_V(src), AIC_V(mask));      \
    }
#define AIC_BINARY(name, Result, issue, code, ...)                                 \
    AIC_EXCEPT(AIC_64_BIT __VA_OPT__(|) __VA_ARGS__)                               \
    void name(AIC_OUT(Result) dst, AIC_REG src0, AIC_REG src1, vector_bool mask) { \
        issue(code, AIC_THE(dst), AIC_V(src0), AIC_V(src1), AIC_V(mask));          \
    }
#define AIC_WITH_SCALAR(name, Result, issue, code, ...)                                \
    AIC_EXCEPT(AIC_64_BIT __VA_OPT__(|) __VA_ARGS__)                                   \
    void name(AIC_OUT(Result) dst, AIC_REG src, AIC_ELEMENT value, vector_bool mask) { \
        issue(code, AIC_THE(dst), AIC_V(src), AIC_SCALAR(value), AIC_V(mask));         \
    }
#define AIC_COMPARISON(name, relation)                                                   \
    AIC_BINARY(name, vector_bool, AIC_WRITE, AIC_ROW(compare, AIC_TYPE_OF(T), relation)) \
    AIC_WITH_SCALAR(name##_scalar, vector_bool, AIC_WRITE,                               \
                    AIC_ROW(compares, AIC_TYPE_OF(T), relation))
#define AIC_TYPED(row) AIC_ROW(row, AIC_TYPE_OF(T), 0)

AIC_UNARY(asc_abs, AIC_TYPED(abs))
AIC_UNARY(asc_neg, AIC_TYPED(neg))
AIC_UNARY(asc_relu, AIC_TYPED(relu))
AIC_UNARY(asc_exp, AIC_TYPED(exp))
AIC_UNARY(asc_ln, AIC_TYPED(log))
AIC_UNARY(asc_sqrt, AIC_TYPED(sqrt))
AIC_UNARY(asc_not, AIC_ROW(not, AIC_BITS_OF(T), 0), AIC_T(BF16))
AIC_UNARY(asc_rint, AIC_ROW(round, AIC_TYPE_OF(T), AIC_ROUND_RINT))
AIC_UNARY(asc_round, AIC_ROW(round, AIC_TYPE_OF(T), AIC_ROUND_AWAY))
AIC_UNARY(asc_floor, AIC_ROW(round, AIC_TYPE_OF(T), AIC_ROUND_FLOOR))
AIC_UNARY(asc_ceil, AIC_ROW(round, AIC_TYPE_OF(T), AIC_ROUND_CEIL))
AIC_UNARY(asc_trunc, AIC_ROW(round, AIC_TYPE_OF(T), AIC_ROUND_TRUNC))
AIC_UNARY(asc_reduce_sum, AIC_TYPED(sum), AIC_T(I16) | AIC_T(U16))
AIC_UNARY(asc_reduce_max, AIC_TYPED(reduce_max))
AIC_UNARY(asc_reduce_min, AIC_TYPED(reduce_min))
AIC_UNARY(asc_reduce_sum_datablock, AIC_ROW(sum, AIC_TYPE_OF(T), AIC_FOLD_BLOCK),
          AIC_T(I16) | AIC_T(U16))
AIC_UNARY(asc_reduce_max_datablock, AIC_ROW(reduce_max, AIC_TYPE_OF(T), AIC_FOLD_BLOCK))
AIC_UNARY(asc_reduce_min_datablock, AIC_ROW(reduce_min, AIC_TYPE_OF(T), AIC_FOLD_BLOCK))
AIC_UNARY(asc_pair_reduce_sum, AIC_ROW(sum, AIC_TYPE_OF(T), AIC_FOLD_PAIR), ~AIC_ALL_FLOATS)

AIC_BINARY(asc_add, AIC_REG, AIC_WRITE, AIC_TYPED(add))
AIC_BINARY(asc_sub, AIC_REG, AIC_WRITE, AIC_TYPED(sub))
AIC_BINARY(asc_mul, AIC_REG, AIC_WRITE, AIC_TYPED(mul))
AIC_BINARY(asc_div, AIC_REG, AIC_WRITE, AIC_TYPED(div))
AIC_BINARY(asc_max, AIC_REG, AIC_WRITE, AIC_TYPED(max))
AIC_BINARY(asc_min, AIC_REG, AIC_WRITE, AIC_TYPED(min))
AIC_BINARY(asc_prelu, AIC_REG, AIC_WRITE, AIC_TYPED(prelu))
AIC_BINARY(asc_abs_sub, AIC_REG, AIC_WRITE, AIC_TYPED(abs_sub))
AIC_BINARY(asc_shiftleft, AIC_REG, AIC_WRITE, AIC_TYPED(shl), AIC_ALL_UNSIGNED)
AIC_BINARY(asc_shiftright, AIC_REG, AIC_WRITE, AIC_TYPED(shr), AIC_ALL_UNSIGNED)
AIC_BINARY(asc_exp_sub, vector_float, AIC_WRITE, AIC_TYPED(exp_sub))
AIC_BINARY(asc_exp_sub_v2, vector_float, AIC_WRITE,
           AIC_ROW(exp_sub, AIC_TYPE_OF(T), AIC_REG_SECOND))
AIC_BINARY(asc_madd, AIC_REG, AIC_UPDATE, AIC_TYPED(mul_dst_add), AIC_T(BF16))

AIC_WITH_SCALAR(asc_add_scalar, AIC_REG, AIC_WRITE, AIC_TYPED(adds))
AIC_WITH_SCALAR(asc_mul_scalar, AIC_REG, AIC_WRITE, AIC_TYPED(muls))
AIC_WITH_SCALAR(asc_max_scalar, AIC_REG, AIC_WRITE, AIC_TYPED(maxs))
AIC_WITH_SCALAR(asc_min_scalar, AIC_REG, AIC_WRITE, AIC_TYPED(mins), AIC_T(BF16))
AIC_WITH_SCALAR(asc_leakyrelu, AIC_REG, AIC_WRITE, AIC_TYPED(leaky_relu))
AIC_WITH_SCALAR(asc_axpy, AIC_REG, AIC_UPDATE, AIC_TYPED(axpy))

AIC_COMPARISON(asc_lt, AIC_LT)
AIC_COMPARISON(asc_gt, AIC_GT)
AIC_COMPARISON(asc_eq, AIC_EQ)
AIC_COMPARISON(asc_le, AIC_LE)
AIC_COMPARISON(asc_ge, AIC_GE)
AIC_COMPARISON(asc_ne, AIC_NE)

AIC_GENERIC void asc_shiftleft_scalar(AIC_OUT(AIC_REG) dst, AIC_REG src, int16_t count,
                                      vector_bool mask) {
    AIC_WRITE(AIC_TYPED(shls), AIC_THE(dst), AIC_V(src), AIC_X(aic_shift_count(count)),
              AIC_V(mask));
}

AIC_GENERIC void asc_shiftright_scalar(AIC_OUT(AIC_REG) dst, AIC_REG src, int16_t count,
                                       vector_bool mask) {
    AIC_WRITE(AIC_TYPED(shrs), AIC_THE(dst), AIC_V(src), AIC_X(aic_shift_count(count)),
              AIC_V(mask));
}

AIC_GENERIC void asc_mull(AIC_OUT(AIC_REG) low, AIC_OUT(AIC_REG) high, AIC_REG src0, AIC_REG src1,
                          vector_bool mask) {
    AIC_WRITE2(AIC_TYPED(mul_long), AIC_THE(low), AIC_THE(high), AIC_V(src0), AIC_V(src1),
               AIC_V(mask));
}

AIC_EXCEPT(AIC_64_BIT | AIC_ALL_UNSIGNED) void asc_arange(AIC_OUT(AIC_REG) dst, AIC_ELEMENT first) {
    AIC_WRITE(AIC_TYPED(arange), AIC_THE(dst), AIC_SCALAR(first));
}

AIC_EXCEPT(AIC_64_BIT | AIC_ALL_UNSIGNED)
void asc_arange_descend(AIC_OUT(AIC_REG) dst, AIC_ELEMENT last) {
    AIC_WRITE(AIC_ROW(arange, AIC_TYPE_OF(T), AIC_REG_SECOND), AIC_THE(dst), AIC_SCALAR(last));
}

AIC_EXCEPT(AIC_64_BIT | AIC_ALL_FLOATS) void asc_unsqueeze(AIC_OUT(AIC_REG) dst, vector_bool mask) {
    AIC_WRITE(AIC_ROW(unsqueeze, AIC_BITS_OF(T), 0), AIC_THE(dst), AIC_V(mask));
}

#undef AIC_UNARY
#undef AIC_BINARY
#undef AIC_WITH_SCALAR
#undef AIC_COMPARISON
#undef AIC_TYPED
