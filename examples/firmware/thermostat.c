#include "thermostat.h"

enum { COLDEST = -40, WARMEST_TARGET = 35, TOO_HOT = 60, HOTTEST = 100, SLACK = 2, MOST_BAD_READINGS = 3 };

static void take_reading(struct thermostat *thermostat, int temperature)
{
    if (temperature < COLDEST || temperature > HOTTEST) {
        thermostat->bad_readings++;
        return;
    }
    thermostat->bad_readings = 0;
    thermostat->temperature = temperature;
}

static void control(struct thermostat *thermostat)
{
    int shortfall = thermostat->target - thermostat->temperature;

    if (thermostat->temperature >= TOO_HOT || thermostat->bad_readings >= MOST_BAD_READINGS)
        thermostat->has_alarm = true;
    thermostat->is_heating = !thermostat->has_alarm && !thermostat->is_door_open &&
                             (shortfall >= SLACK || (thermostat->is_heating && shortfall > 0));
}

bool thermostat_obey(struct thermostat *thermostat, const uint8_t *message, unsigned length)
{
    if (length != 2)
        return false;

    int argument = message[1] < 128 ? message[1] : message[1] - 256;
    switch (message[0]) {
    case SET_TARGET:
        if (argument < 0 || argument > WARMEST_TARGET)
            return false;
        thermostat->target = argument;
        break;
    case READING:
        take_reading(thermostat, argument);
        break;
    case DOOR:
        thermostat->is_door_open = argument != 0;
        break;
    case CLEAR_ALARM:
        thermostat->has_alarm = false;
        break;
    default:
        return false;
    }
    control(thermostat);
    return true;
}
