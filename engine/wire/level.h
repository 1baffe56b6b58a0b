/* HTCondor's levels of access, as in ALLOW_READ and SEC_READ_AUTHENTICATION. */
#pragma once

enum access_level {
    LEVEL_ALLOW, /* anyone */
    LEVEL_READ,
    LEVEL_WRITE,
    LEVEL_NEGOTIATOR,
    LEVEL_ADMINISTRATOR,
    LEVEL_CONFIG,
    LEVEL_DAEMON,
    LEVEL_ADVERTISE_STARTD,
    LEVEL_ADVERTISE_SCHEDD,
    LEVEL_ADVERTISE_MASTER,
    LEVEL_CLIENT, /* of the servers that we call */
    LEVEL_COUNT,
};

#define LEVEL_BIT(level) (1U << (level))

/* As in the names of knobs. */
const char *level_name(enum access_level level);

/* The LEVEL_BIT()s of the level and of those that come with it: DAEMON gives WRITE and READ. */
unsigned levels_implied(enum access_level level);
