#ifndef CEI_RESOURCE_IMAGE_ZLIB_STREAM_H
#define CEI_RESOURCE_IMAGE_ZLIB_STREAM_H

#include <ce/allocator.h>

#define ZLIB_CONST
#include <zlib.h>

/* A stream for inflateInit or deflateInit that borrows `allocator`. When either returns
 * Z_MEM_ERROR, or a later call does, the thread's message is set. */
z_stream cei_zlib_stream(ce_allocator *allocator);

#endif
