#include "sim/commands/options.h"

#include "sim/engine/start.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <getopt.h>
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    SWITCH,   /* bool */
    TEXT,     /* const char * */
    TARGET,   /* the same, naming a file to write */
    REPEATED, /* aic_words */
    COUNT,    /* unsigned, from 1 up */
    NUMBER    /* uint64_t */
} option_kind;

typedef struct {
    const char *name;
    const char *value; /* for the help */
    option_kind kind;
    size_t offset;
    unsigned commands;
    const char *help;
} option_row;

#define AT(member) offsetof(aic_options, member)
#define RUNS (AIC_RUN | AIC_CHECK | AIC_EXEC)
#define DEBUGS (AIC_RUN | AIC_EXEC)
#define EXPLORES (AIC_SWEEP | AIC_TUNE)
#define TAKES_JOB (AIC_RUN | AIC_CHECK | EXPLORES | AIC_DISASM)

/* clang-format off */
static const option_row rows[] = {
    {"chip", "NAME|FILE", TEXT, AT(request.chip), TAKES_JOB | AIC_CALIBRATE,
     "the chip to simulate (default: the job's chip, or " AIC_DEFAULT_CHIP ")"},
    {"chip", "NAME|FILE", TEXT, AT(request.chip), AIC_EXEC,
     "the chip to simulate (default: the first of the program's architecture)"},
    {"in", "NAME=FILE", REPEATED, AT(request.inputs), TAKES_JOB,
     "read an input from a .npy, .npz, .safetensors or raw file"},
    {"set", "KEY=VALUE", REPEATED, AT(request.settings), TAKES_JOB | AIC_CALIBRATE,
     "set a job parameter, or a number of the chip such as chip.l2.size"},
    {"set", "KEY=VALUE", REPEATED, AT(request.settings), AIC_EXEC | AIC_CHIPS,
     "set a number of the chip, such as chip.l2.size"},
    {"model", "FILE", TEXT, AT(request.model), TAKES_JOB,
     "read the job's sizes from a Hugging Face config.json"},
    {"vendor-headers", "DIR", TEXT, AT(request.vendor_headers), TAKES_JOB | AIC_CALIBRATE,
     "use the vendor's open Ascend C headers in DIR, not aicsim's"},
    {"case", "NAME", TEXT, AT(case_name), TAKES_JOB & ~AIC_CHECK,
     "use this case of the job"},
    {"case", "PATTERN", REPEATED, AT(case_patterns), AIC_CHECK,
     "run the cases whose names match; * and ? work as in the shell"},
    {"out", "DIR", TEXT, AT(request.out_folder), AIC_RUN | AIC_CHECK,
     "write each output to DIR/NAME.npy"},
    {"print", "NAME", REPEATED, AT(printed_tensors), AIC_RUN | AIC_CHECK, "print a tensor"},
    {"json", "FILE", TARGET, AT(json), RUNS | AIC_TUNE | AIC_CALIBRATE, "write the report as JSON"},
    {"html", "FILE", TARGET, AT(html), RUNS | AIC_SWEEP | AIC_MERGE,
     "write the report as a web page"},
    {"profile", NULL, SWITCH, AT(request.machine.profile), RUNS,
     "print where the time goes, and advice on saving it"},
    {"trace", "FILE", TARGET, AT(request.machine.trace), RUNS,
     "write a timeline for Perfetto or Chrome"},
    {"trace-cores", "LIST", TEXT, AT(request.machine.trace_cores), RUNS,
     "show only these cores in timelines, such as 0..3 or cube0,vector0..1"},
    {"trace-cycles", "FROM..TO", TEXT, AT(request.machine.trace_cycles), RUNS,
     "show only these cycles in timelines"},
    {"log", "FILE", TARGET, AT(request.machine.log), DEBUGS,
     "list each instruction and what it wrote; - means standard output"},
    {"log-type", "TYPE", TEXT, AT(request.machine.log_type), DEBUGS,
     "in the log, show copied data as this type, such as f16"},
    {"dump", "[CORE/]NAME[+OFFSET][:TYPE[:COUNT]]", REPEATED, AT(dumps), DEBUGS,
     "print a buffer or register when a launch ends, such as ub+0x100:f16:64"},
    {"gdb", "PORT[:cube]", TEXT, AT(request.machine.gdb), DEBUGS,
     "wait for gdb-multiarch on this port of 127.0.0.1; 0 picks a free one"},
    {"junit", "FILE", TARGET, AT(junit), AIC_CHECK, "write the results as JUnit XML"},
    {"update", NULL, SWITCH, AT(request.updates_goldens), AIC_CHECK,
     "record this run's outputs and cycles as the expected ones"},
    {"no-goldens", NULL, SWITCH, AT(request.skips_goldens), AIC_RUN | AIC_TUNE,
     "do not compare with expected outputs or cycle budgets"},
    {"vary", "KEY=VALUES", REPEATED, AT(varied), EXPLORES,
     "try each of these values, such as 8,12 or 16..64:16 or 16..1K:x2 or 1x,2x"},
    {"samples", "N", COUNT, AT(samples), AIC_SWEEP, "run only N combinations, chosen at random"},
    {"limit", "COMPARISON", REPEATED, AT(limits), AIC_SWEEP,
     "keep only the designs that meet this limit, such as 'area_mm2<700'"},
    {"search", "N", COUNT, AT(searched), AIC_SWEEP, "search for the best design in N simulations"},
    {"minimize", "EXPRESSION", TEXT, AT(objective), AIC_SWEEP,
     "the best design has the lowest value of this (default time_us)"},
    {"seed", "N", NUMBER, AT(seed), EXPLORES, "seed the random choices (default 0)"},
    {"tune", NULL, SWITCH, AT(tunes), AIC_SWEEP, "tune the job for each combination"},
    {"budget", "N", COUNT, AT(budget), EXPLORES, "use at most N simulations for a tuning (default 300)"},
    {"shard", "I/N", TEXT, AT(shard), AIC_SWEEP, "split the sweep into N parts, and run part I (from 0)"},
    {"shard", "I/N", TEXT, AT(shard), AIC_CHECK, "split the cases into N parts, and run part I (from 0)"},
    {"csv", "FILE", TARGET, AT(csv), AIC_MERGE, "write the joined results as CSV"},
    {"csv", "FILE", TARGET, AT(csv), AIC_SWEEP,
     "write the results as CSV; an unfinished sweep in FILE is resumed"},
    {"save", "FILE", TARGET, AT(save), AIC_TUNE, "write the best setting as a job"},
    {"save", "FILE", TARGET, AT(save), AIC_CALIBRATE, "write the refitted chip file"},
    {"start", "cold|warm|hot", TEXT, AT(start), AIC_RUN | AIC_CHECK | EXPLORES,
     "cold: a first launch; warm (default): L2 is empty; hot: a repeat"},
    {"start", "cold|warm|hot", TEXT, AT(start), AIC_EXEC,
     "cold (default): a first launch; warm: L2 is empty; hot: a repeat"},
    {"start", "cold|warm|hot", TEXT, AT(start), AIC_CALIBRATE,
     "how the times were measured (default: guessed from each file)"},
    {"timing-only", NULL, SWITCH, AT(request.machine.timing_only), RUNS,
     "count the cycles, and do not compute the data"},
    {"timing-only", NULL, SWITCH, AT(request.machine.timing_only), AIC_SWEEP,
     "with --tune, do not check the outputs of the fastest setting"},
    {"max-cycles", "N", NUMBER, AT(request.machine.max_cycles), RUNS | EXPLORES,
     "stop a launch after this many cycles"},
    {"strict", NULL, SWITCH, AT(request.machine.strict), RUNS | AIC_TUNE,
     "treat warnings as errors"},
    {"exact-sums", NULL, SWITCH, AT(request.machine.exact_sums), RUNS,
     "warn of atomic sums of floats whose order is not fixed"},
    {"no-checks", NULL, SWITCH, AT(request.machine.no_checks), RUNS,
     "report only the faults that stop the kernel"},
    {"suppress", "KIND:[FILE:]LINE", REPEATED, AT(suppressed), RUNS | EXPLORES,
     "hide the findings of one kind at one line, such as race:45"},
    {"threads", "N", COUNT, AT(request.machine.threads), RUNS | EXPLORES | AIC_CALIBRATE,
     "use N threads of this computer (default: one for each CPU)"},
    {"host", "avx512|avx2|baseline", TEXT, AT(request.machine.host), RUNS,
     "use these instructions of this computer (default: its fastest)"},
    {"help", NULL, SWITCH, AT(wants_help), UINT_MAX, "print this help"},
};
/* clang-format on */

#define ROW_COUNT (sizeof rows / sizeof *rows)

static bool read_number(const option_row *row, const char *text, uint64_t *number,
                        aicsim_error *error) {
    char *end;
    long double real = strtold(text, &end);
    uint64_t least = row->kind == COUNT, most = row->kind == COUNT ? INT_MAX : UINT64_MAX;
    bool is_in_range = end != text && !*end && real >= least && real <= most;
    *number = is_in_range ? (uint64_t)real : 0;
    return (is_in_range && *number == real) ||
           aic_fail(error, "--%s takes a whole number from %d up, not '%s'", row->name, (int)least,
                    text);
}

static bool store(aic_options *options, const option_row *row, const char *text,
                  aicsim_error *error) {
    void *member = (char *)options + row->offset;
    uint64_t number = 0;
    if (row->kind != SWITCH && !*text)
        return aic_fail(error, "--%s needs a value: %s", row->name, row->value);
    if ((row->kind == COUNT || row->kind == NUMBER) && !read_number(row, text, &number, error))
        return false;
    if (row->kind != REPEATED && row->kind != SWITCH && aic_words_have(options->given, row->name))
        fprintf(stderr, "aicsim: warning: an earlier --%s has no effect; the last counts\n",
                row->name);
    aic_words_add(&options->pool, &options->given, row->name);
    if (row->kind == TARGET)
        aic_words_add(&options->pool, &options->request.targets, text);
    if (row->kind == SWITCH)
        *(bool *)member = true;
    else if (row->kind == REPEATED)
        aic_words_add(&options->pool, member, text);
    else if (row->kind == COUNT)
        *(unsigned *)member = number;
    else if (row->kind == NUMBER)
        *(uint64_t *)member = number;
    else
        *(const char **)member = text;
    return true;
}

/* getopt would also take abbreviations, which the next new option could make ambiguous. */
static const option_row *row_of(aic_pool *pool, const char *word, unsigned command,
                                aicsim_error *error) {
    const char *names[ROW_COUNT];
    for (size_t i = 0; i < ROW_COUNT; i++)
        names[i] = rows[i].commands & command ? aic_pool_format(pool, "--%s", rows[i].name) : NULL;
    const char *name = strcmp(word, "-h")
                           ? aic_pool_format(pool, "%.*s", (int)strcspn(word, "="), word)
                           : "--help";
    int index = aic_find_name(name, names, ROW_COUNT, "option", error);
    if (index >= 0 && strcmp(name, names[index]) != 0)
        aic_fail(error, "unknown option '%s'; did you mean '%s'?", name, names[index]);
    else if (index >= 0)
        return &rows[index];
    return NULL;
}

static bool take_option(aic_options *options, unsigned command, const char *word, int code,
                        aicsim_error *error) {
    const option_row *row = row_of(&options->pool, word, command, error);
    if (row && code == '?')
        return aic_fail(error, "--%s takes no value", row->name);
    return row && store(options, row, code == ':' ? "" : optarg, error);
}

static void announce_port(unsigned port) {
    fprintf(stderr, "aicsim: waiting for gdb-multiarch -ex 'target remote 127.0.0.1:%u'\n", port);
}

/* A program launches as it likes, so only the profiler's way of measuring it has to be imitated. */
static bool choose_start(aic_options *options, unsigned command, aicsim_error *error) {
    const char *usual = command == AIC_EXEC ? "cold" : "warm";
    int start = aic_find_name(options->start ? options->start : usual, aic_start_names,
                              AICSIM_START_WARM_EACH, "start", error);
    bool empties_l2 = command == AIC_EXEC && start == AICSIM_START_WARM;
    options->request.machine.start = empties_l2 ? AICSIM_START_WARM_EACH : (aicsim_start)start;
    return start >= 0;
}

bool aic_parse_options(aic_options *options, unsigned command, int count, char **words,
                       aicsim_error *error) {
    const int operand = 1;
    options->words = (aic_words){(const char **)words, count};
    struct option known[ROW_COUNT + 1] = {0};
    for (size_t i = 0, used = 0; i < ROW_COUNT; i++)
        if (rows[i].commands & command)
            known[used++] = (struct option){rows[i].name, rows[i].kind != SWITCH, NULL, 'o'};
    /* What follows the program's name is for that program. */
    const char *mode = command == AIC_EXEC ? "+:h" : "-:h";
    for (int at = 1, code; (code = getopt_long(count, words, mode, known, NULL)) != -1;
         at = optind) {
        if (code == operand)
            aic_words_add(&options->pool, &options->operands, optarg);
        else if (!take_option(options, command, words[at], code, error))
            return false;
    }
    while (optind < count)
        aic_words_add(&options->pool, &options->operands, words[optind++]);
    options->request.machine.suppress = options->suppressed.items;
    options->request.machine.dumps = options->dumps.items;
    options->request.machine.gdb_waits = announce_port;
    options->request.machine.timeline = options->html && command & RUNS;
    return choose_start(options, command, error);
}

void aic_print_options(unsigned command, FILE *out) {
    const int column = 24;
    for (const option_row *row = rows; row < rows + ROW_COUNT; row++) {
        if (!(row->commands & command))
            continue;
        int used = fprintf(out, "  --%s%s%s", row->name, row->value ? " " : "",
                           row->value ? row->value : "");
        fprintf(out, "%s%*s%s\n", used < column ? "" : "\n", used < column ? column - used : column,
                "", row->help);
    }
}
