/* host LIBRARY FUNCTION: loads it, calls it from a thread that is older than that, and unloads it, twice. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
static void *use(void *arguments)
{
    char **argv = arguments;
    for (int round = 0; round < 2; round++) {
        void *library = dlopen(argv[1], RTLD_NOW);
        if (!library)
            return puts(dlerror()), argv;
        if (((int (*)(void))dlsym(library, argv[2]))() || (!argv[3] && dlclose(library)))
            return argv;
    }
    return NULL;
}
int main(int argc, char **argv)
{
    pthread_t thread;
    void *failed = argv;
    return argc < 3 || pthread_create(&thread, NULL, use, argv) || pthread_join(thread, &failed) || failed;
}
