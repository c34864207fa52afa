#include "models/register/inputs.h"

#include "models/scalar/units.h"

/* Of a register that the function has neither read nor written. */
#define UNSEEN (UINT64_C(1) << AIC_OWN_BITS)

void aic_inputs_begin(aic_function_inputs *inputs) {
    inputs->steering = inputs->count = inputs->place_count = 0;
    for (int i = 0; i < 32; i++)
        inputs->x[i] = inputs->f[i] = UNSEEN;
    inputs->x[0] = 0;
    memset(inputs->v, 0, sizeof inputs->v);
}

/* What cannot be followed is treated like data that steers. */
static void give_up(aic_function_inputs *inputs) {
    inputs->steering |= AIC_ON_UB;
}

static aic_dependence add_input(aic_function_inputs *inputs, aic_input input) {
    uint32_t index = inputs->count;
    if (index == AIC_MAX_INPUTS)
        give_up(inputs);
    else
        inputs->list[inputs->count++] = input;
    return index < AIC_OWN_BITS ? UINT64_C(1) << index : 0;
}

static aic_dependence read_register(aic_function_inputs *inputs, unsigned kind, unsigned number) {
    aic_dependence *on = kind == AIC_INPUT_X ? &inputs->x[number] : &inputs->f[number];
    if (*on == UNSEEN)
        *on = add_input(inputs, (aic_input){number, sizeof(uint64_t), kind, false});
    return *on;
}

static void write_place(aic_function_inputs *inputs, uint32_t start, uint32_t end,
                        aic_dependence on) {
    uint32_t i = 0;
    while (i < inputs->place_count &&
           (inputs->places[i].start != start || inputs->places[i].end != end))
        i++;
    if (i == AIC_FOLLOWED_PLACES) {
        give_up(inputs);
        return;
    }
    inputs->place_count += i == inputs->place_count;
    inputs->places[i].start = start;
    inputs->places[i].end = end;
    inputs->places[i].on = on;
}

static aic_dependence read_place(aic_function_inputs *inputs, uint32_t start, uint32_t end) {
    aic_dependence on = 0;
    bool is_known = false;
    for (uint32_t i = 0; i < inputs->place_count; i++) {
        if (inputs->places[i].start < end && start < inputs->places[i].end)
            on |= inputs->places[i].on;
        is_known |= inputs->places[i].start <= start && end <= inputs->places[i].end;
    }
    if (!is_known) {
        on |= add_input(inputs, (aic_input){start, end - start, AIC_INPUT_MEMORY, false});
        write_place(inputs, start, end, on);
    }
    return on;
}

/* Moves `bytes` between memory and the register that `on` belongs to. */
static void move(aic_function_inputs *inputs, const aic_hart *hart, uint64_t address,
                 unsigned bytes, aic_dependence *on, bool is_store) {
    uint32_t start = address - AIC_PRIVATE_BASE;
    if (!aic_private_bytes(hart, address, bytes))
        *on = is_store ? *on : AIC_ON_UB;
    else if (!is_store)
        *on = read_place(inputs, start, start + bytes);
    else if (address + bytes > AIC_ARGUMENTS_BASE) /* a global, which outlives the function */
        give_up(inputs);
    else
        write_place(inputs, start, start + bytes, *on);
}

static void follow_memory(aic_function_inputs *inputs, const aic_hart *hart,
                          const aic_rv_instruction *in) {
    const aic_rv_row *row = &aic_rv_table[in->id];
    uint64_t address = hart->x[in->rs1] + in->immediate;
    bool is_store = aic_rv_is_store(row);
    inputs->steering |= read_register(inputs, AIC_INPUT_X, in->rs1);
    if (*row->syntax == 'V') {
        for (unsigned i = 0; i < aic_rv_whole_registers(row); i++)
            move(inputs, hart, address + (uint64_t)i * AIC_VREG_BYTES, AIC_VREG_BYTES,
                 &inputs->v[in->rd + i], is_store);
        return;
    }
    unsigned kind = strchr("DT", *row->syntax) ? AIC_INPUT_F : AIC_INPUT_X;
    if (is_store)
        read_register(inputs, kind, in->rs2);
    aic_dependence *file = kind == AIC_INPUT_F ? inputs->f : inputs->x;
    move(inputs, hart, address, aic_rv_access_bytes(row), &file[is_store ? in->rs2 : in->rd],
         is_store);
}

/* The compiler's own clearing, copying and selecting of vector registers, perhaps of a group. */
static void follow_vector(aic_function_inputs *inputs, const aic_hart *hart,
                          const aic_rv_instruction *in, aic_dependence scalar) {
    const aic_rv_row *row = &aic_rv_table[in->id];
    unsigned whole = aic_rv_whole_registers(row);
    unsigned bytes = hart->vector_length << (hart->vector_type >> 3 & 7);
    unsigned count = whole ? whole : aic_groups(bytes, AIC_VREG_BYTES);
    bool is_compare = in->id == AIC_RV_vmsne_vi;
    bool keeps_some = !whole && (is_compare || bytes % AIC_VREG_BYTES);
    /* A group that leaves the register file is about to be refused. */
    for (unsigned i = 0; i < count && i < AIC_SPARE_REGISTERS; i++) {
        aic_dependence *to = &inputs->v[in->rd + (is_compare ? 0 : i)];
        *to = scalar | (keeps_some ? *to : 0) |
              (strchr(row->syntax, 'U') ? inputs->v[in->rs1 + i] : 0) |
              (strchr(row->syntax, 'W') ? inputs->v[in->rs2 + i] : 0) |
              (strchr(row->syntax, 'M') ? inputs->v[0] : 0);
    }
}

void aic_follow_scalar(aic_function_inputs *inputs, const aic_hart *hart,
                       const aic_rv_instruction *in) {
    if (in->id >= AIC_RV_ROW_COUNT)
        return;
    const aic_rv_row *row = &aic_rv_table[in->id];
    if (aic_rv_is_load(row) || aic_rv_is_store(row)) {
        follow_memory(inputs, hart, in);
        return;
    }
    aic_dependence on = 0;
    bool steers = in->id == AIC_RV_jalr;
    for (const char *letter = row->syntax; *letter; letter++) {
        if (*letter == 's' || *letter == 't')
            on |= read_register(inputs, AIC_INPUT_X, *letter == 's' ? in->rs1 : in->rs2);
        else if (*letter >= 'R' && *letter <= 'T')
            on |= read_register(inputs, AIC_INPUT_F,
                                *letter == 'S'   ? in->rs1
                                : *letter == 'T' ? in->rs2
                                                 : in->rs3);
        steers |= *letter == 'b' || *letter == 'y';
    }
    /* The flags of floating-point exceptions may come from any data. */
    bool is_csr = strchr(row->syntax, 'c');
    if (steers || (is_csr && in->immediate != AIC_CSR_FFLAGS))
        inputs->steering |= on;
    if (is_csr && (in->immediate == AIC_CSR_FFLAGS || in->immediate == AIC_CSR_FCSR))
        on = AIC_ON_UB;
    if (*row->syntax == 'd')
        inputs->x[in->rd] = on;
    else if (*row->syntax == 'D')
        inputs->f[in->rd] = on;
    else if (*row->syntax == 'V')
        follow_vector(inputs, hart, in, on);
}

void aic_follow_register_row(aic_function_inputs *inputs, const aic_npu_instruction *in,
                             const char *shape, unsigned steering_places, bool loads) {
    aic_dependence result = loads ? AIC_ON_UB : 0;
    for (unsigned place = 0; shape[place]; place++) {
        char letter = shape[place];
        unsigned number = in->registers[place];
        aic_dependence on = 0;
        if (letter == 'x' || letter == 'X' || letter == 'n')
            on = read_register(inputs, AIC_INPUT_X, number);
        else if (letter == 'v' || letter == 'p' || letter == 'A')
            on = inputs->v[number];
        inputs->steering |= steering_places >> place & 1 ? on : 0;
        result |= on;
    }
    for (unsigned place = 0; shape[place]; place++)
        if (shape[place] == 'V' || shape[place] == 'P' || shape[place] == 'A')
            inputs->v[in->registers[place]] = result;
}
