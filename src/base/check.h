/* Checks that hold in every build, and hints for the compiler. */
#ifndef CEI_BASE_CHECK_H
#define CEI_BASE_CHECK_H

#include <ce/result.h>

#ifdef __GNUC__
#define CEI_COLD __attribute__((cold, noinline))
#define CEI_INLINE inline __attribute__((always_inline))
#define CEI_NO_INLINE __attribute__((noinline))
#define CEI_FETCH_AHEAD(address) __builtin_prefetch(address)
#else
#define CEI_COLD
#define CEI_INLINE inline
#define CEI_NO_INLINE
#define CEI_FETCH_AHEAD(address) ((void)(address))
#endif

/* For the library's own invariants, never for a user's mistake. */
#define CEI_ASSERT(condition) ((condition) ? (void)0 : cei_assertion_failed(#condition, __func__))

/* Fails the calling public function if a pointer that it needs is NULL. */
#define CEI_REQUIRE(pointer)                                                                     \
    do {                                                                                         \
        if (!(pointer)) return ce_fail(CE_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer); \
    } while (0)

/* The same below a public function, where `what` says to the user which pointer it is. */
#define CEI_REQUIRE_AS(pointer, what)                                          \
    do {                                                                       \
        if (!(pointer)) return ce_fail(CE_ERROR_ARGUMENT, "%s is NULL", what); \
    } while (0)

_Noreturn void cei_assertion_failed(const char *condition, const char *function);

#endif
