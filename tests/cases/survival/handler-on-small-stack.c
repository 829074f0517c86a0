// ABOUT: A handler that runs for long on an alternate stack of the traditional size is not overflowed by ticks.
// ENTRIES: on_signal = 1
// CALLS: on_signal -> burn = 1
#include <signal.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <time.h>
static void burn(void) {
  for (clock_t until = clock() + CLOCKS_PER_SEC / 10; clock() < until;) {
  }
}
static void on_signal(int number) {
  (void)number;
  burn(); // =1
}
int main(void) {
  /* Processors with larger registers than AVX-512's need more for any handler at all. */
  size_t frame = getauxval(AT_MINSIGSTKSZ), size = frame > 3500 ? 2 * frame + 1400 : SIGSTKSZ;
  char *guard = mmap(0, 65536 + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  stack_t stack = {.ss_sp = guard + 65536, .ss_size = size};
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
  clock(); /* lazy binding takes a frame as large as a signal's */
  mprotect(guard, 65536, PROT_NONE);
  sigaltstack(&stack, 0);
  sigaction(SIGUSR1, &action, 0);
  return raise(SIGUSR1); // =1
}
