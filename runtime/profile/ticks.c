/* SPDX-License-Identifier: MIT */
#include "runtime/profile/ticks.h"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <linux/prctl.h>
#include <signal.h>
#include <sys/mman.h>

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/libc/libc.h"
#include "runtime/profile/heap.h"
#include "runtime/profile/samples.h"
#include "runtime/profile/wall_clock.h"
#include "runtime/storage/lock.h"

enum { TICK_SIGNAL = PP_HIDDEN_SIGNAL, EVENT_PAGE = 1, HANDLER_STACK = 2048 };
enum { BURST = 128, SHORTEST_PERIOD = 100000, MOST_COARSE_TICKS = 4, OWN_KERNEL_NS = 100000 };

struct kernel_sigaction {
    void (*handler)(int, siginfo_t *, void *);
    unsigned long flags;
#ifdef PP_RESTORER
    void (*restorer)(void);
#endif
    uint64_t __attribute__((packed)) mask;
};

/* Periods are primes, so that they keep step with no loop. Those of time come from PROFPLUG_TICK_US. */
static const struct event {
    uint32_t type;
    uint32_t config;
    uint32_t period;
} events[PP_CLOCK_COUNT] = {
    [PP_CLOCK_TASK] = {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK, 0},
    [PP_CLOCK_PAGE_FAULTS] = {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS, 13},
    [PP_CLOCK_MINOR_FAULTS] = {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MIN, 13},
    [PP_CLOCK_MAJOR_FAULTS] = {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MAJ, 1},
    [PP_CLOCK_CYCLES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, 2000003},
    [PP_CLOCK_INSTRUCTIONS] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, 2000003},
    [PP_CLOCK_CACHE_REFERENCES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES, 100003},
    [PP_CLOCK_CACHE_MISSES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES, 10007},
    [PP_CLOCK_BRANCHES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS, 400009},
    [PP_CLOCK_BRANCH_MISSES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, 10007},
};

static enum pp_clock running;
static uint64_t kernel_tick_ns;
static bool handler_installed;
static bool small_stack_seen;
static void (*earlier_handler)(int, siginfo_t *, void *);

static uint64_t cpu_time(const struct pp_thread *thread)
{
    return pp_thread_time(thread, PP_EXACT_TIME);
}

static uint64_t cpu_period(void)
{
    return pp_settings.tick_ns > kernel_tick_ns ? pp_settings.tick_ns : kernel_tick_ns;
}

/* A fine tick costs a virtual machine tens of microseconds, so a thread that has had plenty gets fewer. */
static uint64_t fine_period(const struct pp_thread *thread)
{
    enum { PLENTY_OF_SECONDS = 8, SLOWER = 4 };

    if (pp_settings.tick_is_default && thread->sampler.charged_ns > PLENTY_OF_SECONDS * PP_NS_PER_S)
        return SLOWER * pp_settings.tick_ns;
    return pp_settings.tick_ns > SHORTEST_PERIOD ? pp_settings.tick_ns : SHORTEST_PERIOD;
}

/* The mapping keeps the event alive, so the descriptor can go. After `limit` ticks, unless that is 0, the
 * event stops and says POLL_HUP. */
static long start_event(struct pp_thread *thread, enum pp_clock clock, uint64_t period, unsigned limit)
{
    struct perf_event_attr attributes = {.type = events[clock].type,
                                         .size = PERF_ATTR_SIZE_VER0,
                                         .config = events[clock].config,
                                         .sample_period = period,
                                         .disabled = limit != 0,
                                         .exclude_kernel = 1,
                                         .exclude_hv = 1};
    struct f_owner_ex owner = {F_OWNER_TID, thread->tid};
    long fd = pp_sys(perf_event_open, &attributes, thread->tid, -1, -1, PERF_FLAG_FD_CLOEXEC);

    if (fd < 0)
        return fd;
    if (!pp_sys(fcntl, fd, F_SETOWN_EX, &owner) && !pp_sys(fcntl, fd, F_SETSIG, TICK_SIGNAL) &&
        !pp_sys(fcntl, fd, F_SETFL, O_ASYNC))
        thread->sampler.event = pp_map(NULL, EVENT_PAGE, PROT_READ, MAP_SHARED, (int)fd);
    if (thread->sampler.event && limit)
        pp_sys(ioctl, fd, PERF_EVENT_IOC_REFRESH, limit);
    pp_sys(close, fd);
    return thread->sampler.event ? 0 : -EPERM;
}

static void stop_event(struct pp_thread *thread)
{
    if (thread->sampler.event)
        pp_sys(munmap, thread->sampler.event, EVENT_PAGE);
    thread->sampler.event = NULL;
}

/* See Note [Keeping no step]. A thread's first burst is one tick, anywhere in a period, so that threads
 * shorter than that get their share. A seccomp filter may kill for perf_event_open(). */
static void start_burst(struct pp_thread *thread)
{
    uint64_t period = fine_period(thread);
    uint64_t chance = pp_mix(pp_run->id + thread->number, thread->sampler.charged_ns) % period;
    bool first = !thread->sampler.period;

    stop_event(thread);
    thread->sampler.period = first ? period : period - period / 8 + chance / 4;
    if (pp_sys(prctl, PR_GET_SECCOMP) <= 0)
        start_event(thread, PP_CLOCK_TASK, first ? chance + 1 : thread->sampler.period, first ? 1 : BURST);
}

/* Takes up to `most` of the CPU time that no tick stands for yet, and leaves `spared` of it. A thread's first
 * tick takes `first`: that makes up for the time after the last, and for threads that got none. */
static uint64_t take_time(struct pp_thread *thread, uint64_t first, uint64_t most, uint64_t spared)
{
    uint64_t now = cpu_time(thread), from = thread->sampler.charged_ns;
    uint64_t due = now > from + spared ? now - from - spared : 0;

    due = due < most ? due : most;
    thread->sampler.charged_ns = from ? from + due : now;
    return from ? due : first;
}

static uint64_t worth_of_fine_tick(struct pp_thread *thread, bool ends_burst)
{
    uint64_t worth = take_time(thread, thread->sampler.period, thread->sampler.period, 0);

    thread->sampler.coarse_ticks = 0;
    if (ends_burst)
        start_burst(thread);
    thread->sampler.fine_tick_ns = cpu_time(thread);
    return worth;
}

/* Beside fine ticks, it counts only if it found the thread in the kernel, or if they have stopped coming.
 * Neither may hand it the kernel time that earlier ticks missed, or a program in step would get all of that
 * in one place. So the kernel's work for a fine tick does not count, and a stop is made up for only from the
 * last fine tick on. */
static uint64_t worth_of_coarse_tick(struct pp_thread *thread)
{
    if (!thread->sampler.event)
        return take_time(thread, cpu_period(), UINT64_MAX, 0);

    uint64_t user = pp_thread_time(thread, PP_TICKED_USER_TIME);
    uint64_t system = pp_thread_time(thread, PP_TICKED_TIME) - user;
    uint64_t in_kernel = system > thread->sampler.system_ns ? system - thread->sampler.system_ns : 0;
    uint64_t last_fine = thread->sampler.fine_tick_ns, since_fine = cpu_time(thread) - last_fine;

    thread->sampler.system_ns = system;
    if (++thread->sampler.coarse_ticks >= MOST_COARSE_TICKS) {
        thread->sampler.fine_tick_ns += since_fine;
        return take_time(thread, cpu_period(), since_fine, thread->sampler.period);
    }
    if (since_fine < OWN_KERNEL_NS)
        return 0;
    /* The limit keeps one rare tick from taking the kernel time of a whole run of short calls. */
    return in_kernel ? take_time(thread, cpu_period(), 2 * in_kernel, thread->sampler.period) : 0;
}

static uint64_t worth_of_tick(struct pp_thread *thread, int code)
{
    if (running != PP_CLOCK_CPU)
        return running ? pp_run->period : 0;
    return code == SI_TIMER ? worth_of_coarse_tick(thread) : worth_of_fine_tick(thread, code == POLL_HUP);
}

/* A handler's own stack is often only just large enough. The time is not lost: it goes to the next tick. */
static bool is_short_of_stack(const ucontext_t *context)
{
    uintptr_t room = (uintptr_t)context - (uintptr_t)context->uc_stack.ss_sp;

    return room < context->uc_stack.ss_size && room < HANDLER_STACK;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    struct pp_local *local = &__profplug_thread;
    bool timed = info->si_code == SI_TIMER && info->si_value.sival_ptr == &running;

    if (!timed && info->si_code != POLL_IN && info->si_code != POLL_HUP) {
        /* libc's may unwind the thread, and would leave the mask as it found it. */
        pp_sys(rt_sigprocmask, SIG_SETMASK, &((ucontext_t *)context)->uc_sigmask, NULL, sizeof(uint64_t));
        if (earlier_handler)
            earlier_handler(number, info, context);
        return;
    }
    if (!local->self || is_short_of_stack(context) || pp_lock_may_be_interrupted())
        return;

    uint64_t mask = pp_lock();
    uint64_t worth = worth_of_tick(local->self, info->si_code);
    if (worth)
        pp_charge_tick(local->self, local->head.current, worth,
                       (struct pp_registers){pp_interrupted_pc(context), pp_interrupted_stack(context),
                                             pp_interrupted_link(context)});
    /* Valgrind lets SA_NODEFER overrule the handler's mask, and the ticks that are waiting would nest. */
    pp_unlock(mask | UINT64_C(1) << (TICK_SIGNAL - 1));
    pp_heap_tick();
}

/* See Note [The stack of a tick]. Faults stay deliverable, since a host may turn an overflow into an error.
 */
bool pp_ticks_reclaim_signal(void)
{
    const uint64_t faults = UINT64_C(1) << (SIGSEGV - 1) | UINT64_C(1) << (SIGBUS - 1);
    const unsigned long stack = PP_OBSERVE(small_stack_seen) ? 0 : SA_ONSTACK;
    struct kernel_sigaction ours = {.handler = on_signal,
                                    .flags = SA_SIGINFO | SA_RESTART | SA_NODEFER | stack | PP_RESTORER_FLAG,
#ifdef PP_RESTORER
                                    .restorer = PP_RESTORER,
#endif
                                    .mask = ~faults};
    struct kernel_sigaction found = {0};

    if (!running || running == PP_CLOCK_WALL ||
        pp_sys(rt_sigaction, TICK_SIGNAL, NULL, &found, sizeof ours.mask))
        return false;
    if (found.handler == on_signal) {
        return stack || !(found.flags & SA_ONSTACK) ||
               !pp_sys(rt_sigaction, TICK_SIGNAL, &ours, NULL, sizeof ours.mask);
    }
    /* A second copy of the runtime, in front of this one, already passes signals on to it. */
    if (found.flags & SA_NODEFER && handler_installed)
        return true;
    PP_PUBLISH(earlier_handler, found.flags & SA_SIGINFO ? found.handler : NULL);
    return handler_installed = !pp_sys(rt_sigaction, TICK_SIGNAL, &ours, NULL, sizeof ours.mask);
}

bool pp_ticks_note_stack(const stack_t *stack)
{
    bool small = !(stack->ss_flags & SS_DISABLE) && stack->ss_size < pp_signal_frame_size() + HANDLER_STACK;

    if (small)
        PP_PUBLISH(small_stack_seen, true);
    return small;
}

static struct timespec span(uint64_t ns)
{
    return (struct timespec){(time_t)(ns / PP_NS_PER_S), (long)(ns % PP_NS_PER_S)};
}

static long start_timer(struct pp_thread *thread)
{
    struct sigevent event = {.sigev_value.sival_ptr = &running,
                             .sigev_signo = TICK_SIGNAL,
                             .sigev_notify = SIGEV_THREAD_ID,
                             .PP_SIGEV_THREAD = thread->tid};
    uint64_t interval = pp_settings.tick_ns;
    uint64_t phase = interval > kernel_tick_ns ? pp_mix(pp_run->id, thread->number) % interval : 0;
    struct itimerspec schedule = {span(interval), span(phase + 1)};
    long error = pp_sys(timer_create, pp_clock_of(thread, PP_EXACT_TIME), &event, &thread->sampler.timer);

    if (error)
        return error;
    /* A process should not seem to take more time than it did, so its first thread is measured exactly. */
    thread->sampler.charged_ns = thread->tid == (int)pp_process.pid ? cpu_time(thread) : 0;
    thread->sampler.system_ns =
        pp_thread_time(thread, PP_TICKED_TIME) - pp_thread_time(thread, PP_TICKED_USER_TIME);
    thread->sampler.has_timer = true;
    start_burst(thread);
    return pp_sys(timer_settime, thread->sampler.timer, 0, &schedule, NULL);
}

static long start_sampler(struct pp_thread *thread)
{
    stack_t stack = {0};

    if (!running || running == PP_CLOCK_WALL || thread->tid <= 0 || thread->sampler.number)
        return 0;
    if (!pp_sys(sigaltstack, NULL, &stack))
        pp_ticks_note_stack(&stack);
    /* Without a handler, the first tick would kill. */
    if (!pp_ticks_reclaim_signal())
        return -EPERM;

    long error =
        running == PP_CLOCK_CPU ? start_timer(thread) : start_event(thread, running, pp_run->period, 0);
    thread->sampler.number = error ? 0 : thread->number;
    return error;
}

static void stop_sampler(struct pp_thread *thread)
{
    stop_event(thread);
    if (thread->sampler.has_timer)
        pp_sys(timer_delete, thread->sampler.timer);
    thread->sampler = (struct pp_sampler){0};
}

/* The storage may still have the sampler of a thread that is gone. */
static void greet(struct pp_thread *thread)
{
    if (thread->sampler.number != thread->number)
        stop_sampler(thread);
    start_sampler(thread);
}

static long start_clock(struct pp_thread *caller, enum pp_clock clock)
{
    pp_run->clock = running = clock;
    pp_run->period = events[clock].period ? events[clock].period : pp_settings.tick_ns;
    return clock == PP_CLOCK_WALL ? pp_wall_clock_start() : start_sampler(caller);
}

void pp_ticks_start(void)
{
    struct pp_thread *caller = pp_this_thread();
    struct timespec resolution = {0};

    if (!caller || !pp_settings.clock)
        return;
    pp_sys(clock_getres, CLOCK_MONOTONIC_COARSE, &resolution);
    kernel_tick_ns = resolution.tv_nsec;
    pp_on_thread_arrival(greet);

    long error = start_clock(caller, pp_settings.clock);
    if (error && running != PP_CLOCK_CPU) {
        pp_say("PROFPLUG_CLOCK=%s is not available (%s), so CPU time is sampled", pp_clock_name(running),
               error == -EACCES || error == -EPERM
                   ? "not permitted: see kernel.perf_event_paranoid and seccomp"
                   : "this machine lacks it");
        error = start_clock(caller, pp_settings.clock = PP_CLOCK_CPU);
    }
    if (error)
        pp_run->clock = running = PP_CLOCK_NONE;
    for (struct pp_thread *thread = NULL; (thread = pp_next_thread(thread));)
        start_sampler(thread);
}

void pp_ticks_stop(void)
{
    running = PP_CLOCK_NONE;
    pp_wall_clock_stop();
    if (__profplug_thread.self)
        stop_sampler(__profplug_thread.self);
}

void pp_ticks_after_fork(void)
{
    if (running)
        pp_ticks_start();
}
