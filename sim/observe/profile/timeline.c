/* The timeline of the HTML report, in bounded room. Every pipe has a histogram of its use. Single
 * slices are kept for as many cores as fit, and if one block's cores do not, for the start. */
#include "sim/observe/profile/state.h"
#include "sim/util/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define MAX_SLICES 150000
#define MAX_LAUNCHES 1024
/* The page gets a bin's use as one letter. */
#define USE_LEVELS ('z' - 'a')

typedef struct {
    uint64_t from, to;
    uint32_t track; /* by core, then by pipe */
    uint16_t group, line, operation;
    uint8_t activity;
} kept_slice;

typedef struct {
    bool is_partial; /* some of its slices are not kept */
    aic_histogram busy;
} track_summary;

struct aic_timeline {
    const aic_profile *profile;
    track_summary *tracks;
    aic_histogram traffic[AIC_FLOW_COUNT];
    uint32_t last_group; /* of those whose slices are kept */
    bool is_full;
    uint32_t launch_count;
    double launches[MAX_LAUNCHES][2]; /* from its start to that of its first block */
    size_t count;
    kept_slice slices[MAX_SLICES];
};

aic_timeline *aic_timeline_create(const aic_profile *profile) {
    aic_timeline *timeline = calloc(1, sizeof *timeline);
    track_summary *tracks = calloc(profile->machine->core_count * AIC_PIPE_COUNT, sizeof *tracks);
    if (!timeline || !tracks) {
        free(timeline);
        free(tracks);
        return NULL;
    }
    timeline->profile = profile;
    timeline->tracks = tracks;
    timeline->last_group = UINT32_MAX;
    return timeline;
}

void aic_timeline_free(aic_timeline *timeline) {
    if (timeline)
        free(timeline->tracks);
    free(timeline);
}

/* Drops the slices of the upper half of the groups of cores. */
static void make_room(aic_timeline *timeline) {
    kept_slice *slices = timeline->slices, *kept = slices;
    uint32_t first = UINT32_MAX, last = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        first = aic_earlier(first, slices[i].group);
        last = aic_later(last, slices[i].group);
    }
    timeline->is_full = first == last;
    timeline->last_group = (first + last) / 2;
    for (size_t i = 0; i < timeline->count; i++) {
        if (slices[i].group <= timeline->last_group)
            *kept++ = slices[i];
        else
            timeline->tracks[slices[i].track].is_partial = true;
    }
    timeline->count = kept - slices;
}

void aic_timeline_slice(aic_timeline *timeline, const aic_slice *slice) {
    const aic_core *core = slice->core;
    uint32_t track = core->id * AIC_PIPE_COUNT + slice->pipe, group = core->group->index;
    if (slice->activity == AIC_BUSY)
        aic_histogram_add(&timeline->tracks[track].busy, slice->from, slice->to,
                          (double)(slice->to - slice->from));
    if (timeline->count == MAX_SLICES && !timeline->is_full)
        make_room(timeline);
    if (timeline->is_full || group > timeline->last_group ||
        !aic_is_selected(&timeline->profile->selection, core, slice->from, slice->to)) {
        timeline->tracks[track].is_partial = true;
        return;
    }
    uint16_t operation = slice->step ? slice->step->op->operation : 0;
    timeline->slices[timeline->count++] =
        (kept_slice){slice->from, slice->to, track, group, slice->line, operation, slice->activity};
}

void aic_timeline_launch(aic_timeline *timeline, uint64_t from, uint64_t to) {
    if (timeline->launch_count == MAX_LAUNCHES)
        return;
    timeline->launches[timeline->launch_count][0] = (double)from;
    timeline->launches[timeline->launch_count++][1] = (double)to;
}

void aic_timeline_traffic(aic_timeline *timeline, aic_flow flow, uint64_t from, uint64_t to,
                          double bytes) {
    aic_histogram_add(&timeline->traffic[flow], from, to, bytes);
}

/* Five numbers for each: the gap before it, its cycles, activity, line and operation. A tree of
 * so many numbers would take more time and memory than the run. */
static void add_slices(cJSON *object, const aic_timeline *timeline, uint32_t track) {
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return;
    uint64_t end = 0;
    fputc('[', out);
    for (const kept_slice *slice = timeline->slices; slice < timeline->slices + timeline->count;
         slice++) {
        if (slice->track != track)
            continue;
        fprintf(out, "%s%" PRIu64 ",%" PRIu64 ",%u,%u,%u", end ? "," : "", slice->from - end,
                slice->to - slice->from, slice->activity, slice->line, slice->operation);
        end = slice->to;
    }
    fputc(']', out);
    fclose(out);
    cJSON_AddRawToObject(object, "slices", text);
    free(text);
}

static void add_use(cJSON *object, aic_histogram busy, uint64_t end) {
    char levels[AIC_BINS + 1] = "";
    for (uint64_t bin = 0, bins = aic_histogram_cover(&busy, end); bin < bins; bin++)
        levels[bin] = (char)('a' + (int)ceil(aic_histogram_rate(&busy, bin, end) * USE_LEVELS));
    cJSON_AddStringToObject(object, "use", levels);
}

static void add_tracks(cJSON *tracks, const aic_timeline *timeline, const aic_core *core) {
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        uint32_t track = core->id * AIC_PIPE_COUNT + pipe;
        const uint64_t *cycles = aic_track_of(timeline->profile, core, pipe)->cycles;
        if (cycles[AIC_IDLE] == aic_track_of(timeline->profile, core, pipe)->accounted)
            continue;
        cJSON *object = aic_append_object(tracks);
        cJSON_AddStringToObject(object, "core", core->name);
        cJSON_AddStringToObject(object, "pipe", aic_pipe_names[pipe]);
        add_slices(object, timeline, track);
        if (timeline->tracks[track].is_partial)
            add_use(object, timeline->tracks[track].busy, timeline->profile->end);
    }
}

/* A copy's bytes are spread over its whole time, though it may have waited for others first. So
 * what is over a path's peak in one bin is put off to the next. Flows in [first, end) share that
 * path. */
static void add_path(cJSON *flows, const aic_timeline *timeline, aic_flow first, aic_flow end,
                     double peak) {
    const aic_profile *profile = timeline->profile;
    double gb_per_s = profile->machine->chip.clock_mhz / 1e3, waiting[AIC_FLOW_COUNT] = {0};
    aic_histogram bytes[AIC_FLOW_COUNT];
    cJSON *rates[AIC_FLOW_COUNT];
    uint64_t bins = 0;
    for (aic_flow flow = first; flow < end; flow++) {
        rates[flow] = cJSON_AddArrayToObject(flows, aic_flow_names[flow]);
        bytes[flow] = timeline->traffic[flow];
        bins = aic_histogram_cover(&bytes[flow], profile->end);
    }
    for (uint64_t bin = 0; bin < bins; bin++) {
        double wanted = 0;
        for (aic_flow flow = first; flow < end; flow++)
            wanted += waiting[flow] +=
                aic_histogram_rate(&bytes[flow], bin, profile->end) * gb_per_s;
        for (aic_flow flow = first; flow < end; flow++) {
            double moved = wanted > peak ? waiting[flow] * peak / wanted : waiting[flow];
            waiting[flow] -= moved;
            cJSON_AddItemToArray(rates[flow], cJSON_CreateNumber(floor(moved)));
        }
    }
}

static void add_traffic(cJSON *object, const aic_timeline *timeline) {
    const aic_chip *chip = &timeline->profile->machine->chip;
    cJSON *flows = cJSON_AddObjectToObject(object, "gb_per_s");
    add_path(flows, timeline, AIC_HBM_READ, AIC_L2_READ, chip->hbm_gb_per_s);
    add_path(flows, timeline, AIC_L2_READ, AIC_L2_WRITE, chip->l2_gb_per_s);
    add_path(flows, timeline, AIC_L2_WRITE, AIC_FLOW_COUNT, chip->l2_gb_per_s);
    aic_histogram any = timeline->traffic[AIC_HBM_READ];
    aic_histogram_cover(&any, timeline->profile->end);
    cJSON_AddNumberToObject(object, "bin_cycles", ldexp(1, (int)any.shift));
}

static void add_name(cJSON *names, const char *name) {
    cJSON_AddItemToArray(names, cJSON_CreateString(name ? name : ""));
}

cJSON *aic_timeline_json(const aic_timeline *timeline) {
    const aic_profile *profile = timeline->profile;
    cJSON *object = cJSON_CreateObject();
    cJSON *activities = cJSON_AddArrayToObject(object, "activities");
    for (aic_activity activity = 0; activity < AIC_ACTIVITY_COUNT; activity++)
        add_name(activities, aic_activity_name(activity));
    cJSON *operations = cJSON_AddArrayToObject(object, "operations");
    for (int operation = 0; operation < AIC_OPERATION_LIMIT; operation++)
        add_name(operations, aic_table[operation].name);
    cJSON *places = cJSON_AddArrayToObject(object, "places");
    for (uint32_t line = 0; line < profile->lines.count; line++)
        aic_add_place(aic_append_object(places), &profile->lines.items[line]);
    cJSON *tracks = cJSON_AddArrayToObject(object, "tracks");
    for (uint32_t id = 0; id < profile->machine->core_count; id++)
        if (profile->cores[id].blocks)
            add_tracks(tracks, timeline, profile->machine->cores[id]);
    cJSON *launches = cJSON_AddArrayToObject(object, "launches");
    for (uint32_t i = 0; i < timeline->launch_count; i++)
        cJSON_AddItemToArray(launches, cJSON_CreateDoubleArray(timeline->launches[i], 2));
    add_traffic(object, timeline);
    return object;
}
