/* Arm's MPS2 board with a Cortex-M3, as QEMU emulates it. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

/* Sends text to the UART. It suits profplug_dump(). */
void board_write(const char *text, size_t size, void *unused);

/* Has on_tick() called from an interrupt after each `cycles`, or with 0 no more. A program that uses this
 * defines that. */
void on_tick(void);
void board_tick_every(unsigned cycles);

/* When it returns, the board resets, which ends QEMU under -no-reboot. */
int main(void);

#endif
