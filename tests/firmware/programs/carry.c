#include <profplug.h>

#include "board.h"

static void counted(void) {}

int main(void)
{
    for (const struct __profplug_unit *unit = __start_profplug_index; unit != __stop_profplug_index; unit++)
        for (unsigned i = 0; i < unit->words; i++)
            ((volatile unsigned long long *)unit->counts)[i] = 0xffffffff;
    counted();
    counted();
    counted();
    profplug_dump(board_write, NULL);
    return 0;
}
