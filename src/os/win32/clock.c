/* Sleep() and the timeouts of waits count in ticks of 15.6 ms, which is most of a frame. A
 * high-resolution timer does not, and unlike timeBeginPeriod() it costs other programs nothing. */
#include <ce/clock.h>

#include "os/win32/system.h"

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

#define TICK_NS 100 /* The unit of timers and of files' times. */
#define SECONDS_FROM_1601_TO_1970 INT64_C(11644473600)

int64_t ce_time_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * CE_SECOND +
           count.QuadPart % rate.QuadPart * CE_SECOND / rate.QuadPart;
}

void cei_split_file_time(FILETIME time, int64_t *seconds, int64_t *ns) {
    const uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    *seconds = (int64_t)(ticks / (CE_SECOND / TICK_NS)) - SECONDS_FROM_1601_TO_1970;
    *ns = (int64_t)(ticks % (CE_SECOND / TICK_NS)) * TICK_NS;
}

int64_t ce_time_utc(void) {
    FILETIME time;
    GetSystemTimeAsFileTime(&time);
    int64_t seconds, ns;
    cei_split_file_time(time, &seconds, &ns);
    return seconds * CE_SECOND + ns;
}

static void WINAPI destroy_alarm(void *self) {
    cei_alarm *alarm = self;
    if (!alarm) return;
    if (alarm->timer) CloseHandle(alarm->timer);
    if (alarm->event) CloseHandle(alarm->event);
    HeapFree(GetProcessHeap(), 0, alarm);
}

/* Unlike thread-local storage, a fiber's has a destructor. */
static DWORD alarm_slot;

static BOOL CALLBACK allocate_slot(INIT_ONCE *once, void *parameter, void **context) {
    (void)once, (void)parameter, (void)context;
    alarm_slot = FlsAlloc(destroy_alarm);
    return alarm_slot != FLS_OUT_OF_INDEXES;
}

static const cei_alarm *own_alarm(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    if (!InitOnceExecuteOnce(&once, allocate_slot, NULL, NULL)) return NULL;
    cei_alarm *alarm = FlsGetValue(alarm_slot);
    if (alarm) return alarm;
    alarm = HeapAlloc(GetProcessHeap(), 0, sizeof *alarm);
    if (!alarm) return NULL;
    alarm->timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    alarm->event = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (alarm->timer && alarm->event && FlsSetValue(alarm_slot, alarm)) return alarm;
    destroy_alarm(alarm);
    return NULL;
}

const cei_alarm *cei_alarm_set(int64_t duration_ns) {
    const cei_alarm *alarm = own_alarm();
    const LARGE_INTEGER due = {.QuadPart =
                                   -(duration_ns / TICK_NS + 1)}; /* Negative is from now. */
    return alarm && ResetEvent(alarm->event) &&
                   SetWaitableTimer(alarm->timer, &due, 0, NULL, NULL, FALSE)
               ? alarm
               : NULL;
}

DWORD cei_to_milliseconds(int64_t duration_ns) {
    const int64_t count = duration_ns / CE_MILLISECOND + 1;
    return count < INFINITE ? (DWORD)count : INFINITE - 1;
}

/* Timers follow another clock than ours, and may be a little early by it. */
void ce_time_sleep(int64_t duration_ns) {
    const int64_t start = ce_time_now();
    for (int64_t left = duration_ns; left > 0; left = duration_ns - (ce_time_now() - start)) {
        const cei_alarm *alarm = cei_alarm_set(left);
        if (alarm) {
            WaitForSingleObject(alarm->timer, INFINITE);
        } else {
            Sleep(cei_to_milliseconds(left));
        }
    }
}
