/* Findings that stop a launch. */
#include "sim/engine/machine.h"

#include <stdarg.h>
#include <stdio.h>

#define MAX_MESSAGE 1024

void aic_stop(aicsim *machine, aic_finding finding) {
    if (!aic_is_running(machine))
        return;
    finding.severity = AIC_ERROR;
    finding.stops_run = true;
    aic_findings_add(machine->findings, &finding);
    machine->launch.status = AICSIM_FAULT;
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
