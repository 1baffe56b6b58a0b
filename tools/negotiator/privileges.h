/* Started by root, the daemon acts as HTCondor's user, and is root again only while it reads its
 * configuration and its keys. */
#pragma once

#include "config/config.h"

#include <sys/types.h>

struct privileges {
    bool can_switch;
    uid_t user; /* of CONDOR_IDS, else `condor`; (uid_t)-1 if there is neither */
    gid_t group;
    char user_name[256]; /* empty if the user does not exist */
};

bool privileges_find(struct privileges *privileges, struct config *config, haggle_error *error);

/* Does nothing unless root started us, and then fails if there is no such user. */
bool privileges_drop(const struct privileges *privileges, haggle_error *error);

/* Does nothing unless root started us. */
void privileges_act_as_root(const struct privileges *privileges, bool root);
