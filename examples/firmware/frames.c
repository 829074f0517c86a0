#include "frames.h"

uint8_t frame_crc(const uint8_t *bytes, unsigned count)
{
    uint8_t crc = 0;

    for (unsigned i = 0; i < count; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 0x80 ? (uint8_t)(crc << 1 ^ 0x07) : (uint8_t)(crc << 1);
    }
    return crc;
}

static bool give_up(struct frame *frame)
{
    frame->errors++;
    frame->state = AWAITS_START;
    return false;
}

bool frame_take(struct frame *frame, uint8_t byte)
{
    switch (frame->state) {
    case AWAITS_START:
        if (byte == FRAME_START)
            frame->state = AWAITS_LENGTH;
        return false;
    case AWAITS_LENGTH:
        if (byte == 0 || byte > FRAME_LONGEST)
            return give_up(frame);
        frame->length = byte;
        frame->received = 0;
        frame->state = AWAITS_PAYLOAD;
        return false;
    case AWAITS_PAYLOAD:
        frame->payload[frame->received++] = byte;
        if (frame->received == frame->length)
            frame->state = AWAITS_CRC;
        return false;
    default:
        if (byte != frame_crc(frame->payload, frame->length))
            return give_up(frame);
        frame->state = AWAITS_START;
        return true;
    }
}
