#include "diff/log_line.h"

#include <stdlib.h>
#include <time.h>

bool log_line_time(const char *line, int64_t *seconds) {
    struct tm fields = {.tm_isdst = -1};
    if (strptime(line, "%m/%d/%y %H:%M:%S", &fields)) {
        *seconds = mktime(&fields);
        return true;
    }
    char *end;
    *seconds = strtoll(line + (*line == '('), &end, 10);
    return *seconds > 0 && *end && strchr(" .)", *end);
}

/* `CLUSTER.PROC SUBMITTER <SCHEDD> preempting WHOM... <STARTD> SLOT`, and perhaps ` (offline)`. */
bool log_line_match(struct arena *arena, const char *text, struct decision *match) {
    char *end;
    match->cluster = strtoll(text, &end, 10);
    if (*end != '.') {
        return false;
    }
    match->proc = strtoll(end + 1, &end, 10);
    const char *schedd = strstr(end, " <");
    const char *whom = schedd ? strstr(schedd, "> preempting ") : NULL;
    const char *startd = whom ? strstr(whom, " <") : NULL;
    const char *slot = startd ? strstr(startd, "> ") : NULL;
    if (!slot) {
        return false;
    }
    const char *remark = strstr(slot, " (offline)");
    const size_t size = remark ? (size_t)(remark - slot) : strlen(slot);
    match->schedd = TEXT("");
    match->submitter = text_copy(arena, text_trim((struct text){end, (size_t)(schedd - end)}));
    match->slot = text_copy(arena, text_trim((struct text){slot + 1, size - 1}));
    return match->slot.size > 0;
}
