/* Frames on a serial line: a start byte, a length, that many bytes, and their CRC. */
#ifndef FRAMES_H
#define FRAMES_H

#include <stdbool.h>
#include <stdint.h>

enum { FRAME_START = 0x7e, FRAME_LONGEST = 8 };

/* It starts as zeros. */
struct frame {
    enum { AWAITS_START, AWAITS_LENGTH, AWAITS_PAYLOAD, AWAITS_CRC } state;
    uint8_t length, received;
    uint8_t payload[FRAME_LONGEST];
    unsigned errors;
};

uint8_t frame_crc(const uint8_t *bytes, unsigned count);

/* Whether this byte completes a sound frame. */
bool frame_take(struct frame *frame, uint8_t byte);

#endif
