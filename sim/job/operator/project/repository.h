/* The files around an operator: its own, its repository's, and those of common code. */
#ifndef AIC_OPERATOR_REPOSITORY_H
#define AIC_OPERATOR_REPOSITORY_H

#include "sim/util/map.h"

/* A kind of chip, by the names that operators have for it. */
typedef struct {
    unsigned arch;
    const char *soc;     /* as in AddConfig */
    const char *chip;    /* ours, for a run that names none */
    const char *folders; /* that hold code for it alone, between spaces */
} aic_soc;

/* Ends with one whose `soc` is NULL. */
extern const aic_soc aic_socs[];

typedef struct {
    aic_pool *pool;
    const char *folder, *root; /* the operator's and its repository's, with their final slash */
    aic_words common;          /* the same for repositories of common code */
    const aic_soc *soc;        /* NULL for any */
    aic_words files;           /* all their C++ files, once aic_repository_files has listed them */
    aic_map texts;
} aic_repository;

/* `folder` is absolute. `common` is what the job names; AICSIM_OPERATOR_PATH adds to it. */
aic_repository aic_find_repository(const char *folder, aic_words common, const aic_soc *soc,
                                   aic_pool *pool);
aic_words aic_repository_files(aic_repository *repository);

/* The C++ files in and below a folder, in order, without those of tests and examples. */
aic_words aic_list_code(aic_pool *pool, const char *folder);
bool aic_is_compiled(const char *path);
/* Line breaks stay, so that lines keep their numbers. */
void aic_blank_comments(char *text);
/* Without its comments; "" if it cannot be read. */
const char *aic_code_of(aic_repository *repository, const char *path);
/* Whether it lies in a folder such as arch35 that is for another kind of chip. */
bool aic_is_foreign(const aic_repository *repository, const char *path);
/* How many letters of whole folder names two paths start with alike. */
size_t aic_nearness(const char *path, const char *other);

/* The next place where `word` is not part of a longer name, or NULL. */
const char *aic_find_word(const char *text, const char *word);
/* Whether two names differ only in case and underscores, as AddCustom and add_custom do. */
bool aic_names_alike(const char *name, const char *other);

#define AIC_NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define AIC_BLANKS " \t\r\n"

#endif
