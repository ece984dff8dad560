/* A file that is written a piece at a time. One thread at a time uses it. */
#ifndef CEI_OS_GROWING_FILE_H
#define CEI_OS_GROWING_FILE_H

#include <ce/file.h>

typedef struct cei_growing_file {
    ce_path path;
    intptr_t native; /* A descriptor, or a HANDLE. */
} cei_growing_file;

/* As ce_file_write() to `file->path`, but if it succeeds the file stays open. */
ce_result cei_file_begin(cei_growing_file *file, const void *data, size_t size);

/* What it has added survives a crash of the process. */
ce_result cei_file_append(const cei_growing_file *file, const void *data, size_t size);

/* Puts it all on the disk. The file is closed even if that fails. */
ce_result cei_file_end(const cei_growing_file *file);

#endif
