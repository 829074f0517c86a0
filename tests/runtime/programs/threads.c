/* Four threads with unequal work, which goes on in their destructors; then one that is cancelled. */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>
static pthread_key_t key;
static _Thread_local void *volatile block;
static void work(void)
{
    free(block = malloc(10)); /* line 12 */
}
static void destroy(void *rounds)
{
    work();
    pthread_setspecific(key, (char *)rounds - 1);
}
static void *worker(void *times)
{
    for (uintptr_t i = 0; i < (uintptr_t)times; i++)
        work();
    pthread_setspecific(key, (void *)3);
    return NULL;
}
static void clean(void *unused) { (void)unused, work(); }
static void *sleeper(void *unused)
{
    pthread_cleanup_push(clean, NULL);
    for (;;)
        pause();
    pthread_cleanup_pop(0);
    return unused;
}
static int modern(void *unused) { return unused != NULL; }
static void start(void)
{
    pthread_t threads[4];
    thrd_t c11;
    for (uintptr_t i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, worker, (void *)(100 * (i + 1)));
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    pthread_create(&threads[0], NULL, sleeper, NULL);
    pthread_cancel(threads[0]);
    pthread_join(threads[0], NULL);
    if (!getenv("NO_C11") && thrd_create(&c11, modern, NULL) == thrd_success)
        thrd_join(c11, NULL);
}
static void burn(void)
{
    for (clock_t until = clock() + CLOCKS_PER_SEC / 10; clock() < until;)
        ;
}
int main(void)
{
    pthread_key_create(&key, destroy);
    start();
    burn();
    return 0;
}
