#include "wire/level.h"

const char *level_name(enum access_level level) {
    static const char *const names[LEVEL_COUNT] = {
        [LEVEL_ALLOW] = "ALLOW",
        [LEVEL_READ] = "READ",
        [LEVEL_WRITE] = "WRITE",
        [LEVEL_NEGOTIATOR] = "NEGOTIATOR",
        [LEVEL_ADMINISTRATOR] = "ADMINISTRATOR",
        [LEVEL_CONFIG] = "CONFIG",
        [LEVEL_DAEMON] = "DAEMON",
        [LEVEL_ADVERTISE_STARTD] = "ADVERTISE_STARTD",
        [LEVEL_ADVERTISE_SCHEDD] = "ADVERTISE_SCHEDD",
        [LEVEL_ADVERTISE_MASTER] = "ADVERTISE_MASTER",
        [LEVEL_CLIENT] = "CLIENT",
    };
    return names[level];
}

unsigned levels_implied(enum access_level level) {
    switch (level) {
    case LEVEL_ALLOW:
    case LEVEL_CLIENT:
        return LEVEL_BIT(level);
    case LEVEL_ADMINISTRATOR:
    case LEVEL_DAEMON:
        return LEVEL_BIT(level) | LEVEL_BIT(LEVEL_WRITE) | LEVEL_BIT(LEVEL_READ);
    default:
        return LEVEL_BIT(level) | LEVEL_BIT(LEVEL_READ);
    }
}
