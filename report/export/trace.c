/* The event log in Chrome's trace format, for Perfetto. */
#include "report/export/profile.h"
#include "report/model/programs.h"
#include "report/util/error.h"
#include "report/util/json.h"
#include "report/util/text.h"

#include <inttypes.h>

/* Runs are numbered, since those from different machines or containers may share a process id. */
static void begin_event(FILE *out, const struct pp_profile *profile, const struct pp_trace_thread *thread,
                        char phase, uint64_t time_ns)
{
    fprintf(out, "\n{\"ph\":\"%c\",\"pid\":%td,\"tid\":%" PRIu64 ",\"ts\":%" PRIu64 ".%03u,\"name\":", phase,
            thread->run - profile->dataset->runs + 1, thread->thread, time_ns / 1000,
            (unsigned)(time_ns % 1000));
}

static void print_thread(FILE *out, const struct pp_profile *profile, const struct pp_trace_thread *thread)
{
    const struct pp_run *run = thread->run;
    g_autofree char *process = g_strdup_printf("%s (pid %" PRIu64 ")", pp_program_name(run), run->pid);
    begin_event(out, profile, thread, 'M', 0);
    fputs("\"process_name\",\"args\":{\"name\":", out);
    pp_json_write(pp_json_text(process), out);
    fputs("}}", out);

    for (const struct pp_trace_event *event = thread->events; event < thread->events + thread->n_events;
         event++) {
        fputc(',', out);
        begin_event(out, profile, thread, event->enter ? 'B' : 'E', event->time_ns);
        pp_json_write(pp_json_text(profile->centres[event->centre].title), out);
        fputc('}', out);
    }
    if (thread->dropped) {
        fputc(',', out);
        begin_event(out, profile, thread, 'I',
                    thread->n_events ? thread->events[thread->n_events - 1].time_ns : 0);
        fprintf(out, "\"%" PRIu64 " event%s dropped\",\"s\":\"t\"}", thread->dropped,
                pp_plural(thread->dropped));
    }
}

bool pp_write_trace(const struct pp_report *report, FILE *out, GError **error)
{
    struct pp_trace *trace = pp_trace_new(report->profile);
    if (!trace)
        return pp_fail(error,
                       "--trace needs an event log; build with -fplugin-arg-profplug-trace, and run with "
                       "PROFPLUG_TRACE=1");
    if (trace->dropped)
        pp_warn("the event log was full: --trace lacks %" PRIu64 " event%s", trace->dropped,
                pp_plural(trace->dropped));

    fprintf(out,
            "{\"displayTimeUnit\":\"ns\",\"otherData\":{\"dropped_events\":%" PRIu64 "},\"traceEvents\":[",
            trace->dropped);
    for (size_t i = 0; i < trace->n_threads; i++) {
        fputs(i ? "," : "", out);
        print_thread(out, report->profile, &trace->threads[i]);
    }
    fputs("\n]}\n", out);
    pp_trace_free(trace);
    return true;
}
