/* Tensors as text, a row to a line. Large ones show only their edges. */
#include "isa/numbers/numbers.h"
#include "sim/commands/commands.h"
#include "sim/job/run/arguments.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#define MOST_SHOWN_WHOLE 4096
#define EDGE 4

typedef struct {
    aic_pool *pool;
    const aic_layout *layout;
    const void *data;
    FILE *out;
} printer;

static void print_part(const printer *p, unsigned depth, uint64_t position) {
    const aic_shape *shape = &p->layout->shape;
    if (depth == shape->rank) {
        uint64_t bits = aic_get_element(p->data, position, aic_dtypes[p->layout->dtype].bits);
        fputs(aic_element_text(p->pool, p->layout->dtype, bits), p->out);
        return;
    }
    uint64_t size = shape->sizes[depth];
    bool is_abridged = aic_shape_elements(shape) > MOST_SHOWN_WHOLE && size > 2 * EDGE;
    const char *gap =
        depth + 1 == shape->rank ? ", " : aic_pool_format(p->pool, ",\n%*s", depth + 1, "");
    fputc('[', p->out);
    for (uint64_t i = 0; i < size; i++) {
        fputs(i ? gap : "", p->out);
        if (is_abridged && i == EDGE) {
            fprintf(p->out, "...%s", gap);
            i = size - EDGE;
        }
        print_part(p, depth + 1, position * size + i);
    }
    fputc(']', p->out);
}

static void print_tensor(aic_job_run *run, const aic_job_arg *arg, FILE *out) {
    fprintf(out, "%s = %s\n", arg->name, aic_layout_text(&run->pool, &arg->layout));
    if (aic_shape_elements(&arg->layout.shape))
        print_part(&(printer){&run->pool, &arg->layout, aic_tensor_data(run, arg), out}, 0, 0);
    fputs(aic_shape_elements(&arg->layout.shape) ? "\n" : "[]\n", out);
}

bool aic_print_tensors(aic_job_run *run, aic_words wanted, FILE *out) {
    const char **names = aic_pool_array(&run->pool, run->arg_count, sizeof *names);
    for (size_t i = 0; i < run->arg_count; i++)
        names[i] = aic_is_tensor(&run->args[i]) && run->args[i].address ? run->args[i].name : NULL;
    if (wanted.count && run->request->machine.timing_only)
        return aic_fail(&run->error, "--print needs the data that --timing-only leaves out");
    for (size_t i = 0; i < wanted.count; i++) {
        int index = aic_find_name(wanted.items[i], names, run->arg_count, "tensor", &run->error);
        if (index < 0)
            return run->status == AICSIM_FAULT || aic_fail_at(&run->error, "--print");
        if (out)
            print_tensor(run, &run->args[index], out);
    }
    return true;
}
