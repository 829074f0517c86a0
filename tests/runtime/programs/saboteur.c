/* saboteur NUMBER FIRST LAST PROGRAM [ARGUMENT...]: runs a program, and fails the shared runtime's calls of one
 * system call, from the FIRST to the LAST. The file `calls` gets the number of each call that the runtime made. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int listener;
static sem_t listening;
static FILE *calls;
static long number, first, last;

static int is_in_runtime(int pid, unsigned long address)
{
    static unsigned long start, end;
    char line[4200];
    FILE *maps = end ? NULL : (sprintf(line, "/proc/%d/maps", pid), fopen(line, "r"));

    while (maps && fgets(line, sizeof line, maps))
        if (strstr(line, " r-xp ") && strstr(line, "libprofplug.so"))
            sscanf(line, "%lx-%lx", &start, &end);
    if (maps)
        fclose(maps);
    return start <= address && address < end;
}

static void *answer(void *unused)
{
    sem_wait(&listening);
    for (long seen = 0;;) {
        struct seccomp_notif call = {0};
        if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call))
            continue;
        struct seccomp_notif_resp reply = {.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
        if (is_in_runtime(call.pid, call.data.instruction_pointer)) {
            fprintf(calls, "%d\n", call.data.nr);
            fflush(calls);
            if (call.data.nr == number && ++seen >= first && seen <= last)
                reply = (struct seccomp_notif_resp){.id = call.id, .error = -ENOMEM};
        }
        ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
    }
}

int main(int argc, char **argv)
{
    /* Waking the other thread must not wait for it. The runtime's own futex calls are never failed. */
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_futex, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_rt_sigreturn, 1, 0),
        BPF_STMT(BPF_RET, SECCOMP_RET_USER_NOTIF),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    pthread_t thread;
    int status = 0;

    number = atol(argv[1]), first = atol(argv[2]), last = atol(argv[3]);
    calls = fopen("calls", "we");
    sem_init(&listening, 0, 0);
    pthread_create(&thread, NULL, answer, NULL);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                       &(struct sock_fprog){sizeof code / sizeof *code, code});
    if (listener < 0)
        return 77;
    sem_post(&listening);
    if (vfork() == 0)
        execv(argv[4], argv + 4), _exit(127);
    wait(&status);
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}
