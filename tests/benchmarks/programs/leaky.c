/* Leaks in several ways, and frees the rest. For scripts/cross-check. */
#include <stdlib.h>
#include <string.h>

struct link {
    struct link *next;
    char *name;
};

static void *volatile kept;

static void lose_list(int length)
{
    struct link *head = NULL;
    for (int i = 0; i < length; i++) {
        struct link *link = malloc(sizeof *link);
        *link = (struct link){head, strdup("a name")};
        head = link;
    }
    kept = head;
}

static void lose_grown(void)
{
    kept = calloc(10, 10);
    kept = realloc(kept, 5000);
}

static void lose_aligned(void)
{
    kept = aligned_alloc(64, 640);
}

static void tidy(void)
{
    kept = malloc(123456);
    free(kept);
}

int main(void)
{
    lose_list(100);
    lose_grown();
    lose_aligned();
    tidy();
}
