/* Tests the thermostat on the board, and then sends the counts after the verdict. */
#include <profplug.h>

#include "board.h"
#include "frames.h"
#include "thermostat.h"

#define SAY(text) board_write(text "\r\n", sizeof(text) + 1, NULL)

static const struct step {
    uint8_t message[2];
    bool heats;
} steps[] = {
    {{READING, 20}, false}, {{SET_TARGET, 23}, true}, {{READING, 22}, true},  {{READING, 23}, false},
    {{READING, 18}, true},  {{DOOR, 1}, false},       {{DOOR, 0}, true},      {{SET_TARGET, 90}, true},
    {{READING, 120}, true}, {{READING, 70}, false},   {{READING, 18}, false},
};

static struct frame frame;
static struct thermostat thermostat;

static bool passes(const struct step *step)
{
    frame_take(&frame, FRAME_START);
    frame_take(&frame, sizeof step->message);
    for (unsigned i = 0; i < sizeof step->message; i++)
        frame_take(&frame, step->message[i]);
    if (frame_take(&frame, frame_crc(step->message, sizeof step->message)))
        thermostat_obey(&thermostat, frame.payload, frame.length);
    return thermostat.is_heating == step->heats;
}

int main(void)
{
    unsigned failures = 0;

    SAY("thermostat: testing");
    for (unsigned i = 0; i < sizeof steps / sizeof *steps; i++)
        failures += !passes(&steps[i]);
    if (failures)
        SAY("thermostat: FAILED");
    else
        SAY("thermostat: passed");
    profplug_dump(board_write, NULL);
    return 0;
}
