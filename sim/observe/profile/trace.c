/* The trace, in the JSON format of Chrome and Perfetto. A core is a process and a pipe a thread.
 * Events are written as they come, which the format allows. */
#include "sim/observe/profile/state.h"
#include "sim/util/error.h"
#include "sim/util/files.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The process that holds the launches and the counters. */
#define CHIP_PROCESS 0

struct aic_trace {
    aic_profile *profile;
    aic_output output;
    uint64_t arrows;
    char *sources[AIC_MAX_LINES];          /* as JSON strings, made on first use */
    aic_histogram traffic[AIC_FLOW_COUNT]; /* from the first selected cycle */
};

/* Viewers count whole nanoseconds, so rounding here keeps neighbours from overlapping there. */
static uint64_t nanoseconds(const aic_trace *trace, uint64_t cycle) {
    return (uint64_t)llround((double)cycle * 1e3 / trace->profile->machine->chip.clock_mhz);
}

static void write_time(FILE *out, const char *key, uint64_t ns) {
    fprintf(out, ",\"%s\":%" PRIu64 ".%03u", key, ns / 1000, (unsigned)(ns % 1000));
}

/* Leaves the event open for more members. */
static FILE *begin_event(const aic_trace *trace, char phase, const aic_core *core, unsigned thread,
                         uint64_t cycle) {
    FILE *out = trace->output.stream;
    fprintf(out, ",\n{\"ph\":\"%c\",\"pid\":%u,\"tid\":%u", phase,
            core ? core->id + 1 : CHIP_PROCESS, thread + 1);
    write_time(out, "ts", nanoseconds(trace, cycle));
    return out;
}

static FILE *begin_slice(const aic_trace *trace, const aic_core *core, unsigned thread,
                         uint64_t from, uint64_t to) {
    FILE *out = begin_event(trace, 'X', core, thread, from);
    write_time(out, "dur", nanoseconds(trace, to) - nanoseconds(trace, from));
    return out;
}

/* The caller frees it. NULL if the host is out of memory. */
static char *quoted(const char *text) {
    cJSON *string = cJSON_CreateString(text);
    char *json = cJSON_PrintUnformatted(string);
    cJSON_Delete(string);
    return json;
}

static const char *source_of(aic_trace *trace, uint32_t line) {
    const aic_frame *place = &trace->profile->lines.items[line].place;
    char *text;
    if (!trace->sources[line] && place->file &&
        asprintf(&text, "%s:%u", basename(place->file), place->line) >= 0) {
        trace->sources[line] = quoted(text);
        free(text);
    }
    return trace->sources[line];
}

static void write_step(FILE *out, const aic_step *step) {
    char operands[1024];
    aic_format_operands(aic_table[step->op->operation].format, &step->op->operands, operands,
                        sizeof operands);
    fprintf(out, ",\"operands\":\"%s\",\"issued\":%" PRIu64 ",\"started\":%" PRIu64, operands,
            step->issued, step->start);
    if (step->op->type)
        fprintf(out, ",\"type\":\"%s\"", aic_type_names[step->op->type]);
    if (step->conflict_cycles)
        fprintf(out, ",\"conflict_cycles\":%" PRIu64, step->conflict_cycles);
}

void aic_trace_slice(aic_trace *trace, const aic_slice *slice) {
    if (!aic_is_selected(&trace->profile->selection, slice->core, slice->from, slice->to))
        return;
    bool is_busy = slice->activity == AIC_BUSY, is_waiting = slice->activity > AIC_IDLE;
    const char *name = is_busy ? "scalar" : "wait", *source = source_of(trace, slice->line);
    if (slice->step)
        name = aic_table[slice->step->op->operation].name;
    FILE *out = begin_slice(trace, slice->core, slice->pipe, slice->from, slice->to);
    fprintf(out,
            ",\"name\":\"%s\",\"cat\":\"%s\",\"args\":{\"cycle\":%" PRIu64 ",\"cycles\":%" PRIu64,
            name, is_busy ? "busy" : "sync", slice->from, slice->to - slice->from);
    if (source)
        fprintf(out, ",\"source\":%s", source);
    if (is_waiting)
        fprintf(out, ",\"waits_for\":\"%s\"", aic_activity_name(slice->activity));
    if (slice->step)
        write_step(out, slice->step);
    fputs("}}", out);
}

/* A slice of no length. Viewers drop a flow event that lies on the very end of a slice. */
static void write_arrow_end(const aic_trace *trace, const aic_core *core, aic_pipe pipe,
                            uint64_t cycle, const char *direction, uint64_t id) {
    fprintf(begin_slice(trace, core, pipe, cycle, cycle),
            ",\"name\":\"flag\",\"cat\":\"arrow\",\"bind_id\":\"0x%" PRIx64 "\",\"%s\":true}", id,
            direction);
}

void aic_trace_arrow(aic_trace *trace, const aic_sender *from, const aic_signal *to) {
    const aic_selection *selection = &trace->profile->selection;
    uint64_t end =
        aic_later(to->cycle, aic_track_of(trace->profile, to->core, to->pipe)->accounted);
    if (!aic_is_selected(selection, from->core, from->cycle, from->cycle) ||
        !aic_is_selected(selection, to->core, end, end))
        return;
    uint64_t id = ++trace->arrows;
    write_arrow_end(trace, from->core, from->pipe, from->cycle, "flow_out", id);
    write_arrow_end(trace, to->core, to->pipe, end, "flow_in", id);
}

void aic_trace_traffic(aic_trace *trace, aic_flow flow, uint64_t from, uint64_t to, double bytes) {
    const aic_selection *selection = &trace->profile->selection;
    uint64_t origin = selection->first_cycle;
    uint64_t first = aic_later(from, origin), end = aic_earlier(to, selection->last_cycle);
    if (first < end)
        aic_histogram_add(&trace->traffic[flow], first - origin, end - origin,
                          bytes * (double)(end - first) / (double)(to - from));
}

void aic_trace_end_launch(aic_trace *trace, const aic_launch *launch) {
    const aic_profile *profile = trace->profile;
    char *name = quoted(launch->entry->name);
    if (name && launch->start <= profile->selection.last_cycle &&
        launch->end >= profile->selection.first_cycle)
        fprintf(begin_slice(trace, NULL, 0, launch->start, launch->end),
                ",\"name\":%s,\"cat\":\"launch\",\"args\":{\"blocks\":%u}}", name,
                launch->config->blocks);
    free(name);
    /* A program that forks would otherwise write the buffered events twice. */
    fflush(trace->output.stream);
}

static void write_counter(aic_trace *trace, aic_flow flow) {
    const aic_profile *profile = trace->profile;
    aic_histogram *traffic = &trace->traffic[flow];
    uint64_t origin = profile->selection.first_cycle;
    uint64_t span =
        aic_later(aic_earlier(profile->end, profile->selection.last_cycle), origin) - origin;
    uint64_t bins = aic_histogram_cover(traffic, span);
    long shown = -1;
    for (uint64_t bin = 0; bin <= bins; bin++) {
        double per_cycle = bin < bins ? aic_histogram_rate(traffic, bin, span) : 0;
        long gb_per_s = lround(per_cycle * profile->machine->chip.clock_mhz / 1e3);
        if (gb_per_s != shown)
            fprintf(
                begin_event(trace, 'C', NULL, 0, origin + aic_earlier(bin << traffic->shift, span)),
                ",\"name\":\"%s\",\"args\":{\"GB/s\":%ld}}", aic_flow_names[flow], gb_per_s);
        shown = gb_per_s;
    }
}

static void write_names(const aic_trace *trace, const aic_core *core) {
    fprintf(begin_event(trace, 'M', core, 0, 0),
            ",\"name\":\"process_name\",\"args\":{\"name\":\"%s\"}}", core->name);
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        if (aic_core_has(core, pipe))
            fprintf(begin_event(trace, 'M', core, pipe, 0),
                    ",\"name\":\"thread_name\",\"args\":{\"name\":\"%s\"}}", aic_pipe_names[pipe]);
}

aic_trace *aic_trace_open(aic_profile *profile, const char *path, aicsim_error *error) {
    aic_trace *trace = calloc(1, sizeof *trace);
    if (!trace)
        aic_fail(error, "the host is out of memory");
    if (!trace || !aic_output_open(&trace->output, path, error)) {
        free(trace);
        return NULL;
    }
    trace->profile = profile;
    fprintf(trace->output.stream,
            "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
            "{\"ph\":\"M\",\"pid\":%d,\"tid\":1,\"ts\":0,\"name\":\"process_name\","
            "\"args\":{\"name\":\"chip\"}}",
            CHIP_PROCESS);
    fputs(",\"name\":\"thread_name\",\"args\":{\"name\":\"launches\"}}",
          begin_event(trace, 'M', NULL, 0, 0));
    return trace;
}

void aic_trace_close(aic_trace *trace) {
    if (!trace)
        return;
    aic_output_abandon(&trace->output);
    for (uint32_t line = 0; line < trace->profile->lines.count; line++)
        free(trace->sources[line]);
    free(trace);
}

bool aic_finish_trace(aicsim *machine, aicsim_error *error) {
    aic_profile *profile = machine->profile;
    aic_trace *trace = profile ? profile->trace : NULL;
    if (!trace)
        return aic_fail(error, "the machine is not writing a trace");
    for (uint32_t id = 0; id < machine->core_count; id++)
        if (profile->cores[id].blocks && profile->selection.cores[id])
            write_names(trace, machine->cores[id]);
    for (aic_flow flow = 0; flow < AIC_FLOW_COUNT; flow++)
        write_counter(trace, flow);
    fputs("\n]}\n", trace->output.stream);
    bool is_written = aic_output_commit(&trace->output, error);
    aic_trace_close(trace);
    profile->trace = NULL;
    return is_written;
}
