/* Findings that stop a launch. */
#include "sim/engine/machine.h"
#include "sim/engine/simt_function.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_MESSAGE 1024

enum {
    AI_CORE_TIMEOUT = 507014,
    AI_CORE_EXCEPTION = 507015,
    VECTOR_CORE_TIMEOUT = 507034,
    VECTOR_CORE_EXCEPTION = 507035
};

static const char *const usual_fixes[AIC_KIND_COUNT] = {
    [AIC_KIND_ILLEGAL] = "keep to the operands, types and cores that this chip allows for the call",
    [AIC_KIND_BOUNDS] = "check the offset and the length, above all in the last tile and block",
    [AIC_KIND_ALIGNMENT] = "round the offset or the length up to that multiple",
    [AIC_KIND_CAPACITY] = "use smaller tiles or fewer buffers, or reuse those that are idle",
    [AIC_KIND_FLAG] = "pair each set with one wait, and each lock with one unlock",
};

/* The code that the vendor's runtime would return, which is often all that a user has seen. */
static int device_error(const aic_finding *finding) {
    bool is_vector_kernel = finding->place_count && !finding->places[0].core->launch->shape.cubes;
    if (finding->kind == AIC_KIND_DEADLOCK || finding->kind == AIC_KIND_TIMEOUT)
        return is_vector_kernel ? VECTOR_CORE_TIMEOUT : AI_CORE_TIMEOUT;
    return is_vector_kernel ? VECTOR_CORE_EXCEPTION : AI_CORE_EXCEPTION;
}

static bool device_may_catch(aic_finding_kind kind) {
    return kind == AIC_KIND_DEADLOCK || kind == AIC_KIND_TIMEOUT || kind == AIC_KIND_BOUNDS ||
           kind == AIC_KIND_ALIGNMENT || kind == AIC_KIND_CAPACITY;
}

/* The message with what the observers add to it. The caller frees it. */
static char *explain(aicsim *machine, const aic_finding *finding) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    fputs(finding->message, out);
    if (finding->place_count)
        aic_explain_thread(finding->places[0].core, out);
    AIC_NOTIFY(machine, explain, finding, out);
    if (finding->place_count && !finding->places[0].core->launch->config->is_untimed &&
        device_may_catch(finding->kind))
        fprintf(out, "\na device that caught this would give error %d", device_error(finding));
    fclose(out);
    return text;
}

void aic_stop(aicsim *machine, aic_finding finding) {
    if (!aic_is_running(machine))
        return;
    finding.severity = AIC_ERROR;
    finding.stops_run = true;
    AIC_NOTIFY(machine, blame, &finding);
    char *explained = explain(machine, &finding);
    finding.message = explained ? explained : finding.message;
    finding.fix = finding.fix ? finding.fix : usual_fixes[finding.kind];
    aic_findings_add(machine->findings, &finding);
    free(explained);
    machine->status = AICSIM_FAULT;
    machine->streams.device_error = device_error(&finding);
    machine->faulty_kernel =
        finding.place_count ? finding.places[0].core->launch->entry->name : NULL;
}

void aic_out_of_memory(aicsim *machine) {
    if (aic_is_running(machine))
        machine->status = AICSIM_BAD_INPUT;
}

void aic_fault(aic_core *core, aic_site site, aic_finding_kind kind, const char *format, ...) {
    char message[MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    aic_stop(core->machine, (aic_finding){.kind = kind,
                                          .message = message,
                                          .places = &(aic_place){core, site, NULL},
                                          .place_count = 1});
}

void aic_fault_rejected(aic_core *core, const aic_op *op, aic_site site,
                        const aic_footprint *footprint) {
    const aic_row *row = &aic_table[op->operation];
    if (row->cost == AIC_COST_vector_function) { /* the reason names an instruction inside it */
        aic_fault(core, site, footprint->rejection, "%s", footprint->reason);
        return;
    }
    char operands[MAX_MESSAGE / 2];
    aic_format_operands(row->format, &op->operands, operands, sizeof operands);
    aic_fault(core, site, footprint->rejection, "%s %s\nthe instruction is %s%s%s %s", row->name,
              footprint->reason, row->name, op->type ? "." : "", aic_type_names[op->type],
              operands);
}
