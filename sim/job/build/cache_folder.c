#include "sim/job/build/cache_folder.h"

#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define KEY_DIGITS 32
#define SECONDS_KEPT (30.0 * 24 * 60 * 60)

/* The lock's date is that of the entry's last use. */
static int take_lock(const char *path) {
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        return -1;
    flock(lock, LOCK_SH);
    futimens(lock, NULL);
    struct stat status;
    bool was_trimmed = fstat(lock, &status) == 0 && status.st_nlink == 0;
    if (!was_trimmed)
        return lock;
    close(lock);
    return take_lock(path);
}

int aic_open_cache_entry(const char *key, const char **stem, aic_pool *pool, aicsim_error *error) {
    const char *folder = aic_cache_folder(pool, error);
    if (!folder)
        return -1;
    *stem = aic_path_in(pool, folder, key);
    int lock = take_lock(aic_pool_format(pool, "%s.lock", *stem));
    if (lock < 0)
        aic_fail(error, "cannot write in the compile cache %s: %s", folder, strerror(errno));
    return lock;
}

static bool is_stale(int folder, const char *lock_name) {
    struct stat status;
    return fstatat(folder, lock_name, &status, 0) == 0 &&
           difftime(time(NULL), status.st_mtime) > SECONDS_KEPT;
}

static void remove_entry(int folder, const char *lock_name, aic_pool *pool) {
    static const char *const extensions[] = {"files", "elf", "cpp", "d", "json", "tree", "lock"};
    int lock = openat(folder, lock_name, O_RDWR | O_CLOEXEC);
    if (lock < 0)
        return;
    if (flock(lock, LOCK_EX | LOCK_NB) == 0 && is_stale(folder, lock_name))
        for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
            aic_remove_folder(aic_pool_format(pool, "%s/%.*s.%s", aic_cache_folder(pool, NULL),
                                              KEY_DIGITS, lock_name, extensions[i]));
    close(lock);
}

/* The folder may hold the user's own files too. */
static bool names_a_lock(const char *name) {
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && !strcmp(name + KEY_DIGITS, ".lock");
}

void aic_trim_cache(aic_pool *pool) {
    const char *path = aic_cache_folder(pool, NULL);
    DIR *folder = path ? opendir(path) : NULL;
    if (!folder)
        return;
    int descriptor = dirfd(folder);
    for (const struct dirent *file; descriptor >= 0 && (file = readdir(folder));)
        if (names_a_lock(file->d_name) && is_stale(descriptor, file->d_name))
            remove_entry(descriptor, file->d_name, pool);
    closedir(folder);
}
