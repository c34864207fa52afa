#include "sim/commands/commands.h"
#include "sim/job/operator/folder.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *name;
    unsigned bit;
    aicsim_status (*run)(aic_options *options, aicsim_error *error);
    const char *operands;
    size_t least_operands, most_operands;
    const char *purpose;
    const char *examples;
} command;

static const command commands[] = {
    {"run", AIC_RUN, aic_command_run, "JOB", 1, 1, "run a kernel, and print its time and its bugs",
     "  aicsim run matmul --set M=512 --set dtype=bf16\n"
     "  aicsim run matmul --in a=a.npy --in b=b.npy --out results\n"
     "  aicsim run scale.json --chip 950pr --set chip.hbm.gb_per_s=2x --json report.json\n"},
    {"check", AIC_CHECK, aic_command_check, "JOB|DIR...", 1, SIZE_MAX,
     "run every case, and compare with the expected outputs",
     "  aicsim check tests --update\n"
     "  aicsim check tests --junit results.xml\n"
     "  aicsim check tests --case '*dtype=bf16*' --shard 0/4 --json part-0.json\n"},
    {"exec", AIC_EXEC, aic_command_exec, "PROGRAM [ARG...]", 1, SIZE_MAX,
     "run a host program, and report on its kernels",
     "  aicsim exec -- ./demo\n"
     "  aicsim exec --chip 910b4 --json report.json -- ./demo input.bin\n"},
    {"compare", AIC_COMPARE, aic_command_compare, "BEFORE AFTER", 2, 2,
     "show what differs between two JSON reports",
     "  aicsim run scale.json --profile --json after.json\n"
     "  aicsim compare before.json after.json\n"},
    {"sweep", AIC_SWEEP, aic_command_sweep, "JOB", 1, 1,
     "time a job on every combination of settings",
     "  aicsim sweep matmul --vary chip.buffers.l0c=1x,2x --vary M=16..4096:x4 --csv l0c.csv\n"
     "  aicsim sweep matmul --vary chip=910b1,950pr --tune --html chips.html\n"
     "  aicsim sweep matmul --vary chip.cube_cores=8..64 --shard 0/4 --csv part-0.csv\n"},
    {"merge", AIC_MERGE, aic_command_merge, "CSV...", 1, SIZE_MAX,
     "join the parts of a sweep that was split with --shard",
     "  aicsim merge part-*.csv --csv all.csv --html all.html\n"},
    {"tune", AIC_TUNE, aic_command_tune, "JOB", 1, 1, "search for a job's fastest parameters",
     "  aicsim tune matmul --set M=1000 --set N=3000 --save tuned.json\n"
     "  aicsim tune scale.json --vary tile=1K..16K:x2 --vary buffers=1,2\n"},
    {"calibrate", AIC_CALIBRATE, aic_command_calibrate, "JOB CSV...", 2, SIZE_MAX,
     "fit a chip file to times measured on your card",
     "  aicsim calibrate add.json OpBasicInfo.csv --chip 910b3 --save card.json\n"
     "  aicsim calibrate add.json add.csv norm.json:large norm.csv --json errors.json\n"},
    {"disasm", AIC_DISASM, aic_command_disasm, "ELF|JOB", 1, 1, "list a kernel's code",
     "  aicsim disasm kernel.elf\n"
     "  aicsim disasm matmul --chip 950pr\n"},
    {"chips", AIC_CHIPS, aic_command_chips, "[NAME]", 0, 1, "list the chips, or print one as JSON",
     "  aicsim chips\n"
     "  aicsim chips 910b1 --set chip.buffers.l1=1M > my-chip.json\n"},
};

#define COMMAND_COUNT (sizeof commands / sizeof *commands)

static void print_overview(FILE *out) {
    fputs("usage: aicsim COMMAND [OPTION...]\n"
          "Simulates kernels on an Ascend-like AI core, for their data, cycles and bugs.\n\n",
          out);
    for (const command *each = commands; each < commands + COMMAND_COUNT; each++)
        fprintf(out, "  %-9s %-18s %s\n", each->name, each->operands, each->purpose);
    aic_pool pool = {0};
    fprintf(out,
            "\nA JOB is a JSON file that names a kernel and its arguments, an operator's folder,\n"
            "or the name of a shipped program.\n"
            "\nShipped programs: %s.\n"
            "\nTry `aicsim run matmul`. `aicsim COMMAND --help` lists a command's options, and\n"
            "`aicsim run JOB --help` lists a job's inputs and parameters.\n"
            "\nExit codes: 0 success, 1 wrong output or too many cycles, 2 bad usage or input,\n"
            "3 a bug in the kernel.\n",
            aic_words_join(&pool, aic_shipped_programs(&pool), ", "));
    aic_pool_free(&pool);
}

static void print_help(const command *chosen) {
    printf("usage: aicsim %s [OPTION...] %s\n%c%s.\n\n", chosen->name, chosen->operands,
           *chosen->purpose - 'a' + 'A', chosen->purpose + 1);
    aic_print_options(chosen->bit, stdout);
    printf("\nExamples:\n%s", chosen->examples);
}

static const command *find_command(const char *name, aicsim_error *error) {
    const char *names[COMMAND_COUNT];
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        names[i] = commands[i].name;
    int index = aic_find_name(name, names, COMMAND_COUNT, "command", error);
    return index < 0 ? NULL : &commands[index];
}

static aicsim_status run_command(aic_options *options, int count, char **words,
                                 aicsim_error *error) {
    const command *chosen = find_command(words[0], error);
    if (!chosen || !aic_parse_options(options, chosen->bit, count, words, error))
        return AICSIM_BAD_INPUT;
    if (options->wants_help && options->operands.count == 1 &&
        (chosen->bit & (AIC_RUN | AIC_CHECK | AIC_SWEEP | AIC_TUNE)) &&
        (chosen->bit != AIC_CHECK || aic_operator_folders.takes(options->operands.items[0])))
        return aic_print_job_help(options->operands.items[0], error);
    if (options->wants_help) {
        print_help(chosen);
        return AICSIM_OK;
    }
    if (options->operands.count >= chosen->least_operands &&
        options->operands.count <= chosen->most_operands) {
        aic_note_idle_options(options, chosen->bit);
        return aic_prepare_targets(options, error) ? chosen->run(options, error) : AICSIM_BAD_INPUT;
    }
    aic_fail(error, "usage: aicsim %s [OPTION...] %s; see aicsim %s --help", chosen->name,
             chosen->operands, chosen->name);
    return AICSIM_BAD_INPUT;
}

static aicsim_status dispatch(int count, char **words, aicsim_error *error) {
    if (count == 0) {
        print_overview(stderr);
        return AICSIM_BAD_INPUT;
    }
    if (count == 2 && !strcmp(words[0], "help"))
        return dispatch(count, (char *[]){words[1], "--help", NULL}, error);
    if (!strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help")) {
        print_overview(stdout);
        return AICSIM_OK;
    }
    if (!strcmp(words[0], "--version")) {
        printf("aicsim %s\n", aicsim_version());
        return AICSIM_OK;
    }
    aic_options options = {.request = {.printed = stdout, .diagnostics = stderr}};
    aicsim_status status = run_command(&options, count, words, error);
    aic_pool_free(&options.pool);
    return status;
}

int main(int count, char **words) {
    /* A file that outgrows its limit is then an error, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    aicsim_error error = {""};
    aicsim_status status = dispatch(count - 1, words + 1, &error);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        aic_fail(&error, "cannot write the standard output: %s", strerror(errno));
        status = AICSIM_BAD_INPUT;
    }
    if (status != AICSIM_OK && *error.message)
        fprintf(stderr, "aicsim: %s\n", error.message);
    return (int)status;
}
