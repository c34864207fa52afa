#include "sim/job/tensor/file.h"

#include "isa/numbers/numbers.h"
#include "sim/job/tensor/archive.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define TILE 64

static bool cannot_read(const char *path, aicsim_error *error) {
    return aic_fail(error, "cannot read %s: %s", path, strerror(errno));
}

static bool read_at(const aic_tensor_file *file, void *data, size_t bytes, size_t offset,
                    aicsim_error *error) {
    if (file->memory)
        return memcpy(data, file->memory, bytes);
    if (file->entry)
        return aic_npz_read(file->path, file->entry, data, bytes, offset, error);
    FILE *stream = fopen(file->path, "rbe");
    if (!stream)
        return cannot_read(file->path, error);
    errno = ENODATA;
    bool ok =
        (!fseeko(stream, (off_t)offset, SEEK_SET) && fread(data, 1, bytes, stream) == bytes) ||
        cannot_read(file->path, error);
    fclose(stream);
    return ok;
}

static uint64_t bytes_of(const aic_npy_header *header) {
    return aic_shape_elements(&header->shape) * header->item_bytes;
}

/* Until now, data_bytes is the size of the whole file. */
static bool has_all_its_data(aic_tensor_file *file, aicsim_error *error) {
    uint64_t offset = file->header.data_offset;
    uint64_t present = file->data_bytes > offset ? file->data_bytes - offset : 0;
    file->has_header = true;
    file->data_bytes = bytes_of(&file->header);
    return present >= file->data_bytes ||
           aic_fail(error,
                    "it is cut short: %" PRIu64 " of its %" PRIu64 " bytes of data are there",
                    present, file->data_bytes);
}

static bool open_npy_or_raw(aic_tensor_file *file, aicsim_error *error) {
    char start[AIC_MAX_NPY_HEADER + 1] = "";
    size_t bytes = file->data_bytes < AIC_MAX_NPY_HEADER ? file->data_bytes : AIC_MAX_NPY_HEADER;
    if (!read_at(file, start, bytes, 0, error))
        return false;
    bool is_npy =
        file->entry || aic_ends_with(file->path, ".npy") || aic_starts_with(start, AIC_NPY_MAGIC);
    return !is_npy ||
           (aic_npy_parse(start, bytes, &file->header, error) && has_all_its_data(file, error)) ||
           aic_fail_at(error, "%s", file->name);
}

static bool open_archive(aic_tensor_file *file, const char *usual, aic_pool *pool,
                         aicsim_error *error) {
    const char *colon = file->name + strlen(file->path), *array = *colon ? colon + 1 : NULL;
    if (!aic_ends_with(file->path, ".npz"))
        return (aic_safetensors_find(file->path, array, usual, &file->header, error) &&
                has_all_its_data(file, error)) ||
               aic_fail_at(error, "%s", file->name);
    if (!(file->entry = aic_npz_find(file->path, array, usual, pool, error)))
        return aic_fail_at(error, "%s", file->path);
    return aic_npz_size(file->path, file->entry, &file->data_bytes, error) &&
           open_npy_or_raw(file, error);
}

bool aic_tensor_file_open(aic_tensor_file *file, const char *name, const char *usual,
                          aic_pool *pool, aicsim_error *error) {
    const char *archive = aic_archive_path(pool, name), *path = archive ? archive : name;
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return cannot_read(path, error);
    if (!S_ISREG(status.st_mode))
        return aic_fail(error, "cannot read %s: a tensor must be a regular file", path);
    *file = (aic_tensor_file){.name = name, .path = path, .data_bytes = status.st_size};
    return archive ? open_archive(file, usual, pool, error) : open_npy_or_raw(file, error);
}

aic_tensor_file aic_tensor_in_memory(const char *name, const aic_layout *layout, const void *data) {
    aic_npy_header header = aic_npy_header_of(layout);
    return (aic_tensor_file){.name = name,
                             .memory = data,
                             .data_bytes = bytes_of(&header),
                             .has_header = true,
                             .header = header};
}

static const char *contents_text(aic_pool *pool, const aic_tensor_file *file) {
    if (!file->has_header)
        return aic_pool_format(pool, "%" PRIu64 " bytes", file->data_bytes);
    aic_layout held = {aic_npy_dtype(&file->header), file->header.shape};
    return aic_pool_format(
        pool, "%s%s",
        held.dtype ? "" : aic_pool_format(pool, "%c%u", file->header.kind, file->header.item_bytes),
        aic_layout_text(pool, &held));
}

bool aic_tensor_file_check(const aic_tensor_file *file, const aic_layout *layout,
                           aicsim_error *error) {
    if (file->has_header ? aic_npy_holds(&file->header, layout->dtype) &&
                               aic_shapes_equal(&file->header.shape, &layout->shape)
                         : file->data_bytes == aic_layout_bytes(layout))
        return true;
    aic_pool pool = {0};
    const char *size = aic_pool_format(&pool, " (%" PRIu64 " bytes)", aic_layout_bytes(layout));
    aic_fail(error, "expected %s%s, but %s holds %s", aic_layout_text(&pool, layout),
             file->has_header ? "" : size, file->name, contents_text(&pool, file));
    aic_pool_free(&pool);
    return false;
}

static bool make_room(aic_tensor_view *view, size_t bytes, aicsim_error *error) {
    void *pages = mmap(NULL, bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return aic_fail(error, AIC_OUT_OF_MEMORY);
    *view = (aic_tensor_view){pages, pages, bytes + 1};
    return true;
}

/* The data as the file has it. */
static bool map_file(const aic_tensor_file *file, aic_tensor_view *view, aicsim_error *error) {
    *view = (aic_tensor_view){.data = file->memory};
    if (file->memory)
        return true;
    if (file->entry)
        return make_room(view, file->data_bytes, error) &&
               read_at(file, view->pages, file->data_bytes, file->header.data_offset, error);
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(file->path, error);
    size_t start = file->header.data_offset, skipped = start - start % sysconf(_SC_PAGESIZE);
    size_t bytes = start - skipped + file->data_bytes;
    char *pages =
        mmap(NULL, bytes, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, (off_t)skipped);
    bool ok = pages != MAP_FAILED || cannot_read(file->path, error);
    close(descriptor);
    if (ok)
        *view = (aic_tensor_view){pages + start - skipped, pages, bytes};
    return ok;
}

/* Where a row, counted in C order over all but the last dimension, starts in Fortran order. */
static uint64_t fortran_row_start(const aic_shape *shape, uint64_t row) {
    uint64_t start = 0;
    for (unsigned i = shape->rank - 1; i-- > 0; row /= shape->sizes[i])
        start = start * shape->sizes[i] + row % shape->sizes[i];
    return start;
}

/* Goes through a tile, so that both sides move whole cache lines at a time. */
__attribute__((always_inline)) static inline void
transpose(const aic_shape *shape, const char *from, void *to, unsigned bits) {
    uint64_t columns = shape->sizes[shape->rank - 1], rows = aic_shape_elements(shape) / columns;
    uint64_t starts[TILE], tile[TILE * TILE];
    size_t item_bytes = (bits + 7) / 8;
    for (uint64_t top = 0; top < rows; top += TILE) {
        uint64_t height = rows - top < TILE ? rows - top : TILE;
        for (uint64_t row = 0; row < height; row++)
            starts[row] = fortran_row_start(shape, top + row);
        for (uint64_t left = 0; left < columns; left += TILE) {
            uint64_t width = columns - left < TILE ? columns - left : TILE;
            for (uint64_t column = 0; column < width; column++)
                for (uint64_t row = 0; row < height; row++)
                    memcpy((char *)tile + (row * TILE + column) * item_bytes,
                           from + (starts[row] + (left + column) * rows) * item_bytes, item_bytes);
            for (uint64_t row = 0; row < height; row++)
                for (uint64_t column = 0; column < width; column++)
                    aic_set_element(to, (top + row) * columns + left + column, bits,
                                    aic_get_element(tile, row * TILE + column, 8 * item_bytes));
        }
    }
}

static void gather(const aic_tensor_file *file, const aic_layout *layout, const void *from,
                   void *to) {
    /* One row is in both orders at once. */
    aic_shape one_row = {1, {aic_shape_elements(&layout->shape)}};
    const aic_shape *shape =
        file->header.is_fortran && layout->shape.rank ? &layout->shape : &one_row;
    switch (aic_dtypes[layout->dtype].bits) {
    case 4:
        return transpose(shape, from, to, 4);
    case 8:
        return transpose(shape, from, to, 8);
    case 16:
        return transpose(shape, from, to, 16);
    case 32:
        return transpose(shape, from, to, 32);
    default:
        return transpose(shape, from, to, 64);
    }
}

static bool nibbles_fit(const aic_tensor_file *file, const int8_t *elements, aicsim_error *error) {
    int least = file->header.kind == 'i' ? -8 : 0;
    for (uint64_t i = 0; file->header.kind != 'V' && i < file->data_bytes; i++)
        if (elements[i] < least || elements[i] > least + 15)
            return aic_fail(error, "%s: element %" PRIu64 " does not fit in 4 bits", file->name, i);
    return true;
}

static void swap_bytes(void *data, uint64_t elements, unsigned bits) {
    for (uint64_t i = 0; i < elements; i++)
        aic_set_element(data, i, bits,
                        __builtin_bswap64(aic_get_element(data, i, bits)) >> (64 - bits));
}

static bool has_nibbles(const aic_tensor_file *file, const aic_layout *layout) {
    return file->has_header && aic_dtypes[layout->dtype].bits == 4;
}

bool aic_tensor_file_read(const aic_tensor_file *file, const aic_layout *layout, void *data,
                          aicsim_error *error) {
    if (!file->data_bytes)
        return true;
    bool ok;
    if (file->header.is_fortran || has_nibbles(file, layout)) {
        aic_tensor_view view = {0};
        ok = map_file(file, &view, error) &&
             (!has_nibbles(file, layout) || nibbles_fit(file, view.data, error));
        if (ok)
            gather(file, layout, view.data, data);
        aic_tensor_view_close(&view);
    } else {
        ok = read_at(file, data, file->data_bytes, file->header.data_offset, error);
    }
    if (ok && file->header.is_big_endian && file->header.item_bytes > 1)
        swap_bytes(data, aic_shape_elements(&layout->shape), 8 * file->header.item_bytes);
    return ok;
}

bool aic_tensor_file_view(const aic_tensor_file *file, const aic_layout *layout,
                          aic_tensor_view *view, aicsim_error *error) {
    const aic_npy_header *header = &file->header;
    *view = (aic_tensor_view){0};
    if (file->data_bytes && !header->is_fortran && !header->is_big_endian &&
        !has_nibbles(file, layout) && header->data_offset % sizeof(uint64_t) == 0)
        return map_file(file, view, error);
    return make_room(view, aic_layout_bytes(layout), error) &&
           aic_tensor_file_read(file, layout, view->pages, error);
}

void aic_tensor_view_close(aic_tensor_view *view) {
    if (view->pages)
        munmap(view->pages, view->page_bytes);
    *view = (aic_tensor_view){0};
}

void aic_unpack_nibbles(const aic_layout *layout, const void *data, int8_t *bytes) {
    for (uint64_t i = 0, count = aic_shape_elements(&layout->shape); i < count; i++) {
        int nibble = (int)aic_get_element(data, i, 4);
        bytes[i] = (int8_t)(layout->dtype == AIC_I4 && nibble > 7 ? nibble - 16 : nibble);
    }
}

static void write_nibbles(FILE *stream, const aic_layout *layout, const char *data) {
    int8_t bytes[TILE * TILE];
    uint64_t count = aic_shape_elements(&layout->shape);
    for (uint64_t first = 0; first < count; first += sizeof bytes) {
        uint64_t length = count - first < sizeof bytes ? count - first : sizeof bytes;
        aic_unpack_nibbles(&(aic_layout){layout->dtype, {1, {length}}}, data + first / 2, bytes);
        fwrite(bytes, 1, length, stream);
    }
}

bool aic_tensor_file_write(const char *path, const aic_layout *layout, const void *data,
                           aicsim_error *error) {
    aic_output output;
    if (!aic_output_open(&output, path, error))
        return false;
    bool is_npy = aic_ends_with(path, ".npy");
    if (is_npy)
        aic_npy_write_header(output.stream, layout);
    if (is_npy && aic_dtypes[layout->dtype].bits == 4)
        write_nibbles(output.stream, layout, data);
    else
        fwrite(data, 1, aic_layout_bytes(layout), output.stream);
    return aic_output_commit(&output, error);
}
