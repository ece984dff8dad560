#include <ce/clock.h>
#include <ce/thread.h>

#include "os/native.h"
#include "os/win32/system.h"

#include <process.h>
#include <string.h>

/* What Linux gives. With the 1 MiB of Windows, code that was tested there could overflow here. */
#define STACK_SIZE (8u << 20)

/* A CONDITION_VARIABLE's timeout is too coarse to pace frames by (see clock.c). So a thread that
 * has one lists itself, and waits for either its timer or its event. */
typedef struct timed_waiter {
    HANDLE event;
    struct timed_waiter *next;
} timed_waiter;

typedef struct native_condition {
    CONDITION_VARIABLE variable;
    SRWLOCK guard; /* Of the list, since a broadcast needs no mutex. */
    timed_waiter *timed;
} native_condition;

_Static_assert(sizeof(SRWLOCK) <= sizeof(ce_mutex), "ce_mutex is too small");
_Static_assert(sizeof(native_condition) <= sizeof(ce_condition), "ce_condition is too small");

static SRWLOCK *lock_of(ce_mutex *mutex) {
    return (SRWLOCK *)(void *)mutex;
}

static native_condition *condition_of(ce_condition *condition) {
    return (native_condition *)(void *)condition;
}

static HANDLE handle_of(const ce_thread *thread) {
    return (HANDLE)thread->opaque[0];
}

static unsigned __stdcall enter(void *argument) {
    const ce_thread *thread = argument;
    thread->run(thread->self);
    return 0;
}

/* MinGW's import library lacks SetThreadDescription. */
static void set_name(HANDLE thread, const char *name) {
    typedef HRESULT(WINAPI * describer)(HANDLE, const wchar_t *);
    const describer describe = (describer)(void (*)(void))GetProcAddress(
        GetModuleHandleW(L"kernel32.dll"), "SetThreadDescription");
    wchar_t wide[16] = L"";
    MultiByteToWideChar(CP_UTF8, 0, name, (int)strnlen(name, 15), wide, 15);
    if (describe) describe(thread, wide);
}

int cei_native_start_thread(ce_thread *thread, const char *name) {
    const uintptr_t handle =
        _beginthreadex(NULL, STACK_SIZE, enter, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!handle) return GetLastError() ? cei_last_error() : ERROR_NOT_ENOUGH_MEMORY;
    thread->opaque[0] = handle;
    set_name((HANDLE)handle, name);
    return 0;
}

void ce_thread_join(ce_thread *thread) {
    WaitForSingleObject(handle_of(thread), INFINITE);
    CloseHandle(handle_of(thread));
}

void ce_thread_detach(ce_thread *thread) {
    CloseHandle(handle_of(thread));
}

int ce_core_count(void) {
    DWORD_PTR allowed = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    int count = 0;
    for (; allowed; allowed &= allowed - 1) count++;
    /* The mask is empty for a process that spans several groups of 64. */
    if (count == 0) count = (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 0 ? count : 1;
}

void ce_mutex_init(ce_mutex *mutex) {
    InitializeSRWLock(lock_of(mutex));
}

void ce_mutex_deinit(ce_mutex *mutex) {
    (void)mutex;
}

void ce_mutex_lock(ce_mutex *mutex) {
    AcquireSRWLockExclusive(lock_of(mutex));
}

void ce_mutex_unlock(ce_mutex *mutex) {
    ReleaseSRWLockExclusive(lock_of(mutex));
}

void ce_condition_init(ce_condition *condition) {
    *condition_of(condition) = (native_condition){CONDITION_VARIABLE_INIT, SRWLOCK_INIT, NULL};
}

void ce_condition_deinit(ce_condition *condition) {
    (void)condition;
}

static void await_alarm(native_condition *condition, ce_mutex *mutex, const cei_alarm *alarm) {
    AcquireSRWLockExclusive(&condition->guard);
    timed_waiter waiter = {alarm->event, condition->timed};
    condition->timed = &waiter;
    ReleaseSRWLockExclusive(&condition->guard);

    ce_mutex_unlock(mutex);
    WaitForMultipleObjects(2, (const HANDLE[]){alarm->event, alarm->timer}, FALSE, INFINITE);
    ce_mutex_lock(mutex);

    AcquireSRWLockExclusive(&condition->guard);
    timed_waiter **link = &condition->timed;
    while (*link != &waiter) link = &(*link)->next;
    *link = waiter.next;
    ReleaseSRWLockExclusive(&condition->guard);
}

bool ce_condition_wait(ce_condition *condition, ce_mutex *mutex, int64_t timeout_ns) {
    if (timeout_ns <= 0) return false;
    native_condition *native = condition_of(condition);
    const int64_t start = ce_time_now();
    const bool forever = timeout_ns >= CE_FOREVER - start;
    const cei_alarm *alarm = forever ? NULL : cei_alarm_set(timeout_ns);
    if (alarm) {
        await_alarm(native, mutex, alarm);
    } else {
        SleepConditionVariableSRW(&native->variable, lock_of(mutex),
                                  forever ? INFINITE : cei_to_milliseconds(timeout_ns), 0);
    }
    return ce_time_now() - start < timeout_ns;
}

void ce_condition_broadcast(ce_condition *condition) {
    native_condition *native = condition_of(condition);
    AcquireSRWLockExclusive(&native->guard);
    for (const timed_waiter *waiter = native->timed; waiter; waiter = waiter->next)
        SetEvent(waiter->event);
    ReleaseSRWLockExclusive(&native->guard);
    WakeAllConditionVariable(&native->variable);
}
