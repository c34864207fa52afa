#include "sim/util/paths.h"

#include "sim/util/error.h"
#include "sim/util/places.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool aic_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool aic_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), wanted = strlen(ending);
    return length >= wanted && !strcasecmp(text + length - wanted, ending);
}

bool aic_is_bare_name(const char *name) {
    return !strchr(name, '/') && !aic_ends_with(name, ".json");
}

const char *aic_folder_of(aic_pool *pool, const char *path) {
    const char *slash = strrchr(path, '/');
    return aic_pool_format(pool, "%.*s", slash ? (int)(slash + 1 - path) : 0, path);
}

const char *aic_path_in(aic_pool *pool, const char *folder, const char *path) {
    if (*path == '/')
        folder = "";
    return aic_pool_format(pool, "%s%s%s", folder,
                           *folder && !aic_ends_with(folder, "/") ? "/" : "", path);
}

const char *aic_absolute_path(aic_pool *pool, const char *path) {
    char here[PATH_MAX];
    return aic_path_in(pool, getcwd(here, sizeof here) ? here : "", path);
}

bool aic_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *aic_file_identity(aic_pool *pool, const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? aic_pool_format(pool, "%jx:%jx", (uintmax_t)status.st_dev,
                                                      (uintmax_t)status.st_ino)
                                    : NULL;
}

bool aic_make_folder(const char *path, aicsim_error *error) {
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (!length || aic_is_folder(path))
        return true;
    errno = ENAMETOOLONG;
    for (size_t end = 1; end <= length && length < sizeof prefix; end++) {
        if (path[end] && path[end] != '/')
            continue;
        *(char *)mempcpy(prefix, path, end) = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            break;
    }
    int cause = errno;
    return aic_is_folder(path) ||
           aic_fail(error, "cannot make the folder %s: %s", path, strerror(cause));
}

const char *aic_make_scratch_folder(aic_pool *pool, const char *prefix, aicsim_error *error) {
    char *pattern = aic_pool_format(pool, "%s/%s.XXXXXX", aic_temporary_folder(), prefix);
    if (mkdtemp(pattern))
        return aic_pool_adopt(pool, realpath(pattern, NULL));
    aic_fail(error, "cannot create %s: %s", pattern, strerror(errno));
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

void aic_remove_folder(const char *path) {
    nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

bool aic_check_target(const char *target, aic_words sources, aicsim_error *error) {
    for (size_t i = 0; i < sources.count; i++)
        if (is_same_file(target, sources.items[i]))
            return aic_fail(error, "writing %s would overwrite %s, which the job uses", target,
                            sources.items[i]);
    return true;
}

bool aic_check_targets(aic_words targets, aic_words sources, aicsim_error *error) {
    for (size_t i = 0; i < targets.count; i++)
        if (!aic_check_target(targets.items[i], sources, error))
            return false;
    return true;
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool is_usable(const char *folder, aicsim_error *error) {
    return aic_make_folder(folder, error) &&
           (access(folder, W_OK) == 0 ||
            aic_fail(error, "cannot write in %s: %s", folder, strerror(errno)));
}

/* Code is run from it, so in a place that users share it must be ours alone. */
static bool is_private(const char *folder, aicsim_error *error) {
    struct stat status;
    if ((mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) || lstat(folder, &status) != 0)
        return aic_fail(error, "cannot make the folder %s: %s", folder, strerror(errno));
    return (S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
            !(status.st_mode & (S_IWGRP | S_IWOTH))) ||
           aic_fail(error, "%s is not a folder of yours alone", folder);
}

static const char *find_cache_folder(aic_pool *pool, aicsim_error *error) {
    const char *folder = setting("AICSIM_CACHE");
    if (folder)
        return is_usable(folder, error) ? folder : NULL;
    if (setting("XDG_CACHE_HOME"))
        folder = aic_path_in(pool, setting("XDG_CACHE_HOME"), "aicsim");
    else if (setting("HOME"))
        folder = aic_path_in(pool, setting("HOME"), ".cache/aicsim");
    if (folder && is_usable(folder, NULL))
        return folder;
    folder =
        aic_pool_format(pool, "%s/aicsim-cache-%ju", aic_temporary_folder(), (uintmax_t)geteuid());
    return is_private(folder, error) ? folder : NULL;
}

const char *aic_cache_folder(aic_pool *pool, aicsim_error *error) {
    const char *folder = find_cache_folder(pool, error);
    if (!folder)
        aic_fail_at(error, "the compile cache, whose folder AICSIM_CACHE can name");
    return folder ? aic_absolute_path(pool, folder) : NULL;
}

const char *aic_compiler_path(aic_pool *pool) {
    char room[PATH_MAX];
    return aic_path_in(pool, aic_bin_folder(room), "aicsim-cc");
}

const char *aic_programs_folder(aic_pool *pool) {
    char room[PATH_MAX];
    return aic_path_in(pool, aic_data_folder(room), "programs");
}
