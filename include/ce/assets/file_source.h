/** @file
 * Where loaders get their files. Part of ce::assets. Callable from any thread. */
#ifndef CE_FILE_SOURCE_H
#define CE_FILE_SOURCE_H

#include <ce/mounts.h>

CE_EXTERN_C_BEGIN

/** Supplies every file that a load reads, including images. An all-zero source reads from the
 * context's asset folder and whatever is mounted over it. */
typedef struct ce_file_source {
    /** Reads a file as ce_file_read() does, on the loading thread. `path` has been resolved as by
     * ce_path_resolve(). Any error ends the load with that code, so return CE_ERROR_CANCELLED to
     * abandon it. */
    ce_result (*read)(void *self, const ce_allocator *allocator, const char *path, size_t limit,
                      ce_bytes *bytes);
    void *self;
    /** Lists a folder as ce_mounts_list() does, in any order. It is needed only for the file
     * patterns of a Tiled world. */
    ce_result (*list)(void *self, const char *folder,
                      ce_result (*visit)(void *visitor, const char *name), void *visitor);
} ce_file_source;

/** Returns a source that reads only from these folders and archives. It borrows `mounts`. An asset
 * store can watch this source for changes. */
ce_file_source ce_file_source_of_mounts(ce_mounts *mounts);

/** Reads a file through `source`, which may be NULL, with the context's allocator. It enforces
 * `limit` even if the source does not. On failure `bytes` is zeroed. */
ce_result ce_file_source_read(ce_context *context, const ce_file_source *source, const char *path,
                              size_t limit, ce_bytes *bytes);

/** Lists a folder of `source`, which may be NULL. */
ce_result ce_file_source_list(ce_context *context, const ce_file_source *source, const char *folder,
                              ce_result (*visit)(void *visitor, const char *name), void *visitor);

/** The limits of one load. Exceeding one fails with CE_ERROR_LIMIT. */
enum {
    CE_LOAD_FILE_LIMIT = 16384,       /**< Distinct files. */
    CE_LOAD_BYTE_LIMIT = 1 << 30,     /**< Bytes in all files together. */
    CE_LOAD_PIXEL_LIMIT = 1 << 29,    /**< Pixels in all images together. */
    CE_LOAD_CHAIN_LIMIT = 16,         /**< Files in a chain, where each refers to the next. */
    CE_DOCUMENT_BYTE_LIMIT = 1 << 28, /**< Bytes in one XML or JSON file. */
    /** Elements, attributes and values in one such file, not counting map cells. */
    CE_DOCUMENT_VALUE_LIMIT = 1 << 22,
    CE_DOCUMENT_DEPTH_LIMIT = 128 /**< How deeply elements and values nest. */
};

CE_EXTERN_C_END

#endif
