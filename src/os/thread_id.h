/* Which thread is running, cheaply enough to ask once for each sprite. */
#ifndef CEI_OS_THREAD_ID_H
#define CEI_OS_THREAD_ID_H

#include <stdint.h>

// NOLINTNEXTLINE(readability-redundant-declaration): ce/sprite_inline.h is a layer above.
extern _Thread_local char cei_thread_marker;

/* Unique among live threads, and never zero. */
static inline uintptr_t cei_thread_id(void) {
#if defined(__GNUC__) && defined(_WIN32) && defined(__x86_64__)
    /* MinGW emulates thread-local variables with a call. This is the system's own block for the
     * thread, in one load. */
    uintptr_t block;
    __asm__("movq %%gs:0x30, %0" : "=r"(block));
    return block;
#else
    return (uintptr_t)&cei_thread_marker;
#endif
}

#endif
