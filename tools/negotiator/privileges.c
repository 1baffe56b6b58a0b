#include "privileges.h"

#include "base/error.h"

#include <errno.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool parse_ids(const char *text, struct privileges *privileges) {
    char *dot, *end = NULL;
    const unsigned long user = strtoul(text, &dot, 10);
    const unsigned long group = dot > text && *dot == '.' ? strtoul(dot + 1, &end, 10) : 0;
    privileges->user = (uid_t)user;
    privileges->group = (gid_t)group;
    return end && end > dot + 1 && !*end && user < UINT_MAX && group < UINT_MAX;
}

bool privileges_find(struct privileges *privileges, struct config *config, haggle_error *error) {
    *privileges = (struct privileges){.can_switch = getuid() == 0, .user = (uid_t)-1};
    const char *variable = getenv("CONDOR_IDS");
    struct config_value ids = {.text = text_of(variable ? variable : ""), .file = "$CONDOR_IDS"};
    if (!variable && !config_get(config, "CONDOR_IDS", &ids, error)) {
        return false;
    }
    if (ids.text.size && !parse_ids(ids.text.data, privileges)) {
        return fail(error, ids.file, ids.line, "CONDOR_IDS must be uid.gid, not \"%s\"",
                    ids.text.data);
    }
    const struct passwd *entry = ids.text.size ? getpwuid(privileges->user) : getpwnam("condor");
    if (entry) {
        privileges->user = entry->pw_uid;
        privileges->group = ids.text.size ? privileges->group : entry->pw_gid;
        (void)snprintf(privileges->user_name, sizeof privileges->user_name, "%s", entry->pw_name);
    }
    return true;
}

bool privileges_drop(const struct privileges *privileges, haggle_error *error) {
    if (!privileges->can_switch) {
        return true;
    }
    if (!*privileges->user_name) {
        return fail(error, NULL, 0, "%s",
                    privileges->user == (uid_t)-1
                        ? "there is no user `condor` to run as; set CONDOR_IDS"
                        : "CONDOR_IDS names a user that does not exist");
    }
    return (initgroups(privileges->user_name, privileges->group) == 0 &&
            setegid(privileges->group) == 0 && seteuid(privileges->user) == 0) ||
           fail_system(error, NULL, "give up root", errno);
}

void privileges_act_as_root(const struct privileges *privileges, bool root) {
    /* Failing to become root shows when a file cannot be read. Staying root must not happen. */
    if (privileges->can_switch && seteuid(root ? 0 : privileges->user) != 0 && !root) {
        abort();
    }
}
