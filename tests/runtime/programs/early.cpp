// A plain library that uses the hooks as it is loaded and unloaded, and keeps 700 bytes in between.
#include <cstdlib>
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>
static char *kept;
static void *use_hooks(void *)
{
    free(realloc(calloc(1, 10), 20));
    execl("/absent", "absent", nullptr);
    return nullptr;
}
static struct Life {
    Life()
    {
        pthread_t thread;
        kept = new char[700];
        use_hooks(nullptr);
        pthread_create(&thread, nullptr, use_hooks, nullptr), pthread_join(thread, nullptr);
        dlsym(RTLD_DEFAULT, "absent_name");
    }
    ~Life() { use_hooks(nullptr), delete[] kept; }
} life;
extern "C" void link_me() {}
