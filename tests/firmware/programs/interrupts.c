#include <profplug.h>

#include "board.h"

static volatile unsigned sink;
static void shared(void) { sink++; }
static void (*volatile call)(void) = shared;

void on_tick(void) { call(); }

int main(void)
{
    board_tick_every(997);
    for (int i = 0; i < 100000; i++)
        call();
    board_tick_every(0);
    profplug_dump(board_write, NULL);
    return 0;
}
