#include "board.h"

#include <stdint.h>

#define UART ((volatile uint32_t *)0x40004000)
#define SYSTICK ((volatile uint32_t *)0xe000e010)
#define RESET_CONTROL ((volatile uint32_t *)0xe000ed0c)

enum { UART_DATA, UART_STATE, UART_CONTROL, UART_DIVIDER = 4, UART_FULL = 1, UART_SENDS = 1 };
enum { SYSTICK_CONTROL, SYSTICK_RELOAD, SYSTICK_INTERRUPTS_BY_CYCLES = 7 };
enum { RESET_REQUEST = 0x05fa0004 };

extern volatile uint32_t data_start[], data_end[], data_in_flash[], bss_start[], bss_end[];
extern char stack_top[];

void board_write(const char *text, size_t size, void *unused)
{
    (void)unused;
    for (size_t i = 0; i < size; i++) {
        while (UART[UART_STATE] & UART_FULL)
            continue;
        UART[UART_DATA] = (unsigned char)text[i];
    }
}

__attribute__((weak)) void on_tick(void) {}

void board_tick_every(unsigned cycles)
{
    SYSTICK[SYSTICK_RELOAD] = cycles;
    SYSTICK[SYSTICK_CONTROL] = cycles ? SYSTICK_INTERRUPTS_BY_CYCLES : 0;
}

static void stop(void)
{
    for (;;)
        *RESET_CONTROL = RESET_REQUEST;
}

void board_reset(void)
{
    for (volatile uint32_t *from = data_in_flash, *to = data_start; to != data_end;)
        *to++ = *from++;
    for (volatile uint32_t *word = bss_start; word != bss_end;)
        *word++ = 0;
    UART[UART_DIVIDER] = 16;
    UART[UART_CONTROL] = UART_SENDS;
    main();
    stop();
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void), (*unmaskable)(void), (*fault)(void), (*others[11])(void), (*tick)(void);
} vectors = {stack_top, board_reset, stop, stop, {0}, on_tick};
