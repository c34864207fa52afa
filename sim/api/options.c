/* Options to and from JSON. */
#include "sim/api/aicsim.h"
#include "sim/engine/start.h"
#include "sim/util/error.h"
#include "sim/util/json.h"
#include "sim/util/names.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { SWITCH, SMALL, LARGE, TEXT, TEXTS, START } member_kind;

#define MEMBERS(X)         \
    X(threads, SMALL)      \
    X(host, TEXT)          \
    X(timing_only, SWITCH) \
    X(no_checks, SWITCH)   \
    X(strict, SWITCH)      \
    X(exact_sums, SWITCH)  \
    X(start, START)        \
    X(max_cycles, LARGE)   \
    X(suppress, TEXTS)     \
    X(profile, SWITCH)     \
    X(timeline, SWITCH)    \
    X(trace, TEXT)         \
    X(trace_cores, TEXT)   \
    X(trace_cycles, TEXT)  \
    X(log, TEXT)           \
    X(log_type, TEXT)      \
    X(dumps, TEXTS)        \
    X(gdb, TEXT)

#define NAME(member, kind) #member,
#define PLACE(member, kind) {offsetof(aicsim_options, member), kind},
static const char *const names[] = {MEMBERS(NAME)};
static const struct {
    size_t offset;
    member_kind kind;
} members[] = {MEMBERS(PLACE)};

#define MEMBER_COUNT (sizeof members / sizeof *members)
/* Beyond this, a JSON number is not exact. */
#define MOST_LARGE 0x1p53

/* The options' texts lie in the document, and their lists after it. */
typedef struct {
    aicsim_options options;
    cJSON *document;
    const char *texts[];
} parsed_options;

static cJSON *list_json(const char *const *texts) {
    int count = 0;
    while (texts[count])
        count++;
    return cJSON_CreateStringArray(texts, count);
}

/* NULL for a text or a list that is absent. */
static cJSON *member_json(const void *member, member_kind kind) {
    switch (kind) {
    case SWITCH:
        return cJSON_CreateBool(*(const bool *)member);
    case SMALL:
        return cJSON_CreateNumber(*(const unsigned *)member);
    case LARGE:
        return cJSON_CreateNumber(fmin((double)*(const uint64_t *)member, MOST_LARGE));
    case START:
        return cJSON_CreateString(aic_start_names[*(const aicsim_start *)member]);
    case TEXT:
        return *(char *const *)member ? cJSON_CreateString(*(char *const *)member) : NULL;
    default:
        return *(char **const *)member ? list_json(*(const char **const *)member) : NULL;
    }
}

char *aicsim_options_json(const aicsim_options *options) {
    cJSON *document = cJSON_CreateObject();
    for (size_t i = 0; i < MEMBER_COUNT; i++)
        cJSON_AddItemToObject(
            document, names[i],
            member_json((const char *)options + members[i].offset, members[i].kind));
    char *text = cJSON_PrintUnformatted(document);
    cJSON_Delete(document);
    return text;
}

static bool read_number(void *member, member_kind kind, const cJSON *value) {
    double number = cJSON_GetNumberValue(value);
    if (!(number >= 0 && number <= (kind == SMALL ? UINT_MAX : MOST_LARGE)) ||
        number != floor(number))
        return false;
    if (kind == SMALL)
        *(unsigned *)member = (unsigned)number;
    else
        *(uint64_t *)member = (uint64_t)number;
    return true;
}

static bool read_list(const char ***member, const cJSON *list, const char ***room) {
    const cJSON *item;
    *member = *room;
    cJSON_ArrayForEach (item, list)
        if (!(*(*room)++ = cJSON_GetStringValue(item)))
            return false;
    ++*room;
    return cJSON_IsArray(list);
}

static bool read_start(aicsim_start *member, const cJSON *value, aicsim_error *error) {
    const char *name = cJSON_IsString(value) ? value->valuestring : "";
    int start = aic_find_name(name, aic_start_names, AIC_START_COUNT, "start", error);
    *member = (aicsim_start)start;
    return start >= 0;
}

static bool read_member(aicsim_options *options, const cJSON *value, const char ***room,
                        aicsim_error *error) {
    static const char *const expected[] = {"true or false", "a whole number from 0 up",
                                           "a whole number from 0 up", "a text", "a list of texts"};
    int index = aic_find_name(value->string, names, MEMBER_COUNT, "option", error);
    if (index < 0)
        return false;
    void *member = (char *)options + members[index].offset;
    member_kind kind = members[index].kind;
    if (kind == START)
        return read_start(member, value, error);
    if (kind == SWITCH)
        *(bool *)member = cJSON_IsTrue(value);
    bool fits = kind == SWITCH  ? cJSON_IsBool(value)
                : kind == TEXT  ? (*(const char **)member = cJSON_GetStringValue(value)) != NULL
                : kind == TEXTS ? read_list(member, value, room)
                                : read_number(member, kind, value);
    return fits || aic_fail(error, "the option %s takes %s", names[index], expected[kind]);
}

aicsim_options *aicsim_options_parse(const char *json, aicsim_error *error) {
    cJSON *document = aic_json_parse(json, strlen(json), "the options", error);
    if (!document)
        return NULL;
    const cJSON *value;
    size_t texts = 0;
    cJSON_ArrayForEach (value, document)
        texts += (size_t)cJSON_GetArraySize(value) + 1;
    parsed_options *parsed = calloc(1, sizeof *parsed + texts * sizeof *parsed->texts);
    if (!parsed) {
        cJSON_Delete(document);
        aic_fail(error, "the host is out of memory");
        return NULL;
    }
    parsed->document = document;
    const char **room = parsed->texts;
    cJSON_ArrayForEach (value, document) {
        if (!read_member(&parsed->options, value, &room, error)) {
            aicsim_options_close(&parsed->options);
            return NULL;
        }
    }
    return &parsed->options;
}

void aicsim_options_close(aicsim_options *options) {
    if (options)
        cJSON_Delete(((parsed_options *)options)->document);
    free(options);
}
