#include "base/monitor.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"

static const double FIRST_REPORT_SECONDS = 0.5, REPORT_SECONDS = 0.2;

npdb_progress progress_of(const char *task) {
    npdb_progress progress = {.task = task};
    for (size_t i = 0; i < PROGRESS_FIGURES; i++) progress.figures[i] = -1;
    return progress;
}

void monitor_begin(Monitor *monitor) { monitor->next_report = clock_now() + FIRST_REPORT_SECONDS; }

void monitor_notice(const Monitor *monitor, const char *format, ...) {
    if (!monitor->notice) return;
    char line[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    monitor->notice(monitor->data, line);
}

void monitor_report(Monitor *monitor, const npdb_progress *progress) {
    if (monitor->on_report) monitor->on_report(monitor->on_report_data, monitor);
    if (!monitor->progress) return;
    const double now = clock_now();
    if (now < monitor->next_report) return;
    monitor->next_report = now + REPORT_SECONDS;
    monitor->progress(monitor->data, progress);
}

void monitor_report_fraction(Monitor *monitor, const char *task, double fraction) {
    npdb_progress progress = progress_of(task);
    progress.figures[NPDB_PROGRESS_FRACTION] = fraction;
    monitor_report(monitor, &progress);
}
