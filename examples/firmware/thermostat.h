/* A heater's controller. Temperatures are in degrees Celsius. */
#ifndef THERMOSTAT_H
#define THERMOSTAT_H

#include <stdbool.h>
#include <stdint.h>

enum command { SET_TARGET = 1, READING, DOOR, CLEAR_ALARM };

/* It starts as zeros. */
struct thermostat {
    int target, temperature;
    unsigned bad_readings;
    bool is_door_open, is_heating, has_alarm;
};

/* Takes a command and its argument. False if it makes no sense. */
bool thermostat_obey(struct thermostat *thermostat, const uint8_t *message, unsigned length);

#endif
