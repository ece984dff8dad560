/** @file
 * Error handling. A call that fails returns a code, and sets a message that names the cause. */
#ifndef CE_RESULT_H
#define CE_RESULT_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

/** The result of a call that can fail. For anything except CE_OK, ce_error_message() has the
 * details. */
typedef enum ce_result {
    CE_OK = 0,
    CE_ERROR_FAILED,         /**< No other code fits. Meant for a game's own failures. */
    CE_ERROR_ARGUMENT,       /**< An argument is missing or out of range. */
    CE_ERROR_STATE,          /**< The call is not allowed at this time. */
    CE_ERROR_THREAD,         /**< The call is not allowed on this thread. */
    CE_ERROR_MEMORY,         /**< The allocator could not provide the memory. */
    CE_ERROR_LIMIT,          /**< A documented limit was exceeded. */
    CE_ERROR_NULL_HANDLE,    /**< The handle is zero. */
    CE_ERROR_STALE_HANDLE,   /**< The handle was released. */
    CE_ERROR_FOREIGN_HANDLE, /**< The handle belongs to another context, or has another type. */
    CE_ERROR_NOT_FOUND,      /**< There is no such file or name. */
    CE_ERROR_IO,             /**< Reading or writing failed. */
    CE_ERROR_FORMAT,         /**< The data is damaged, or its format is not supported. */
    CE_ERROR_PLATFORM,       /**< The operating system or the window system failed. */
    CE_ERROR_GRAPHICS,       /**< The graphics driver failed, or is too old. */
    CE_ERROR_CLOSED,         /**< The dispatcher or the group accepts no more work. */
    CE_ERROR_CANCELLED,      /**< The work never ran. */
    CE_ERROR_DEADLOCK,       /**< The wait could never end. */
    CE_ERROR_USAGE,          /**< The command line is wrong. */
    CE_HELP_SHOWN            /**< The command line asked for help, so there is nothing to run. */
} ce_result;

/** The size of the longest message, including its terminator. */
#define CE_MESSAGE_SIZE 512

/** Returns the message of the calling thread's latest failure. It is one line, and never NULL. It
 * is valid until the next failure on that thread. */
const char *ce_error_message(void);

/** Sets the calling thread's error message and returns `result`, so that a hook can end with
 * `return ce_fail(CE_ERROR_FAILED, "level %d has no exit", level)`. ce_error_message() may be one
 * of the arguments. It does not allocate memory. Callable from any thread. */
ce_result ce_fail(ce_result result, const char *format, ...) CE_PRINTF(2, 3);

/** Returns the name of a result code, such as "CE_ERROR_IO". Callable from any thread. */
const char *ce_result_name(ce_result result);

/** Evaluates `call`, and if it fails, returns its result from the calling function. */
#define CE_TRY(call)                              \
    do {                                          \
        const ce_result ce_tried_ = (call);       \
        if (ce_tried_ != CE_OK) return ce_tried_; \
    } while (0)

CE_EXTERN_C_END

#endif
