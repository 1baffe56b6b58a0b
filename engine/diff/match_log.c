#include "diff/match_log.h"

#include "base/error.h"
#include "base/map.h"
#include "diff/log_line.h"
#include "diff/replay.h"

#include <errno.h>
#include <stdlib.h>

struct reader {
    struct match_log *log;
    struct arena *arena;
    decision_list *decisions;
    int64_t pause; /* in seconds: a silence this long lies between two cycles */
    int64_t last_time;
    bool has_banners;
};

static void start_cycle(struct reader *reader) {
    reader->log->cycle_count++;
    if (!reader->log->cycle) {
        reader->decisions->count = 0;
    }
}

/* False if it tells of a match and is malformed. */
static bool read_line(struct reader *reader, const char *line) {
    static const char matched[] = "  Matched ";
    struct match_log *log = reader->log;
    if (strstr(line, "-- Started Negotiation Cycle --")) {
        reader->has_banners = true;
        start_cycle(reader);
        return true;
    }
    const char *match = strstr(line, matched);
    if (!match && !strstr(line, "  Rejected ")) {
        return true;
    }
    int64_t time;
    const bool is_timed = !reader->has_banners && log_line_time(line, &time);
    if (!log->cycle_count || (is_timed && llabs(time - reader->last_time) >= reader->pause)) {
        start_cycle(reader);
    }
    reader->last_time = is_timed ? time : reader->last_time;
    if (!match || (log->cycle && log->cycle != log->cycle_count)) {
        return true;
    }
    struct decision decision;
    if (!strchr(match, '\n') ||
        !log_line_match(reader->arena, match + strlen(matched), &decision)) {
        return false;
    }
    LIST_PUSH(reader->arena, reader->decisions, decision);
    return true;
}

static bool read_lines(struct reader *reader, haggle_error *error) {
    struct match_log *log = reader->log;
    size_t capacity = 0;
    log->file = fopen(log->path, "re");
    if (!log->file) {
        return fail_system(error, log->path, "open the log", errno);
    }
    for (long number = 1; getline(&log->line, &capacity, log->file) >= 0; number++) {
        if (!read_line(reader, log->line)) {
            return fail(error, log->path, number, "this line about a match is cut or malformed");
        }
    }
    if (!feof(log->file)) {
        return fail_system(error, log->path, "read the log", errno);
    }
    if (!log->cycle_count) {
        return fail(error, log->path, 0, "it holds no cycle; is it a MatchLog or a NegotiatorLog?");
    }
    log->cycle = log->cycle ? log->cycle : log->cycle_count;
    return log->cycle <= log->cycle_count ||
           fail(error, log->path, 0, "it has no cycle %zu; its last is %zu", log->cycle,
                log->cycle_count);
}

struct open_request {
    const struct submitter *submitter;
    const struct request *request;
    uint32_t matched;
};

/* A log gives a schedd's address and not its name, so it cannot tell these apart. */
struct namesake {
    struct open_request *request;
    struct namesake *next;
};

static struct namesake **namesakes_of(struct map *jobs, const struct decision *job) {
    const uint64_t key =
        hash_mix(hash_mix(text_hash(job->submitter), (uint64_t)job->cluster), (uint64_t)job->proc);
    union map_value *entry = map_at(jobs, key);
    if (!entry->pointer) {
        entry->pointer = ARENA_NEW(jobs->arena, struct namesake *);
    }
    return entry->pointer;
}

static void index_request(struct map *jobs, const haggle_snapshot *snapshot,
                          const struct submitter *submitter, const struct request *request) {
    struct open_request *open = ARENA_NEW(jobs->arena, struct open_request);
    *open = (struct open_request){submitter, request, 0};
    for (uint32_t i = 0; i < request->jobs; i++) {
        const struct decision job = job_of_request(snapshot, submitter, request, i);
        struct namesake **end = namesakes_of(jobs, &job);
        while (*end) {
            end = &(*end)->next;
        }
        *end = ARENA_NEW(jobs->arena, struct namesake);
        (*end)->request = open;
    }
}

/* The log names the job that stood for a request; each match starts that request's next job. */
static void name_jobs(decision_list *decisions, const haggle_snapshot *snapshot,
                      struct arena *arena) {
    struct map jobs = {.arena = arena};
    for (size_t i = 0; i < snapshot->source.submitter_count; i++) {
        const struct submitter *submitter = &snapshot->source.submitters[i];
        for (size_t j = 0; j < submitter->request_count; j++) {
            index_request(&jobs, snapshot, submitter, &submitter->requests[j]);
        }
    }
    for (size_t i = 0; i < decisions->count; i++) {
        struct decision *logged = &decisions->items[i];
        for (const struct namesake *one = *namesakes_of(&jobs, logged); one; one = one->next) {
            struct open_request *open = one->request;
            if (open->matched < open->request->jobs) {
                const struct text slot = logged->slot;
                *logged = job_of_request(snapshot, open->submitter, open->request, open->matched++);
                logged->slot = slot;
                break;
            }
        }
    }
}

bool match_log_read(struct match_log *log, const haggle_snapshot *snapshot, struct arena *arena,
                    decision_list *decisions, haggle_error *error) {
    enum { USUAL_PAUSE = 20, LEAST_PAUSE = 2 }; /* any cycle can cross one tick of the clock */
    struct reader reader = {.log = log, .arena = arena, .decisions = decisions};
    if (!config_integer(snapshot->config, "NEGOTIATOR_CYCLE_DELAY", USUAL_PAUSE, &reader.pause,
                        error)) {
        return false;
    }
    reader.pause = reader.pause < LEAST_PAUSE ? LEAST_PAUSE : reader.pause;
    if (!read_lines(&reader, error)) {
        return false;
    }
    name_jobs(decisions, snapshot, arena);
    decisions_sort(decisions, arena);
    return true;
}

void match_log_close(struct match_log *log) {
    if (log->file) {
        fclose(log->file);
    }
    free(log->line);
}
