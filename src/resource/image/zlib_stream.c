#include "resource/image/zlib_stream.h"

#include "base/memory.h"

static void *allocate(void *allocator, uInt count, uInt size) {
    return ce_resize(allocator, NULL, (size_t)count * size);
}

static void release(void *allocator, void *block) {
    ce_free(allocator, block);
}

z_stream cei_zlib_stream(ce_allocator *allocator) {
    return (z_stream){.zalloc = allocate, .zfree = release, .opaque = allocator};
}
