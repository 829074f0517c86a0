/* Runs its argument as a script. */
#include "duktape.h"

int main(int argc, char **argv)
{
    duk_context *context = duk_create_heap_default();
    int status = argc != 2 || duk_peval_string(context, argv[1]) != 0;

    duk_destroy_heap(context);
    return status;
}
