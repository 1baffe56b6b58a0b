#include "config/command.h"

#include "config/words.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static char *take_argument(struct arena *arena, struct text *rest, bool has_quotes) {
    struct text_buffer argument = {.arena = arena};
    bool grouped = false;
    size_t at = 0;
    for (; at < rest->size && (grouped || !has_at(*rest, at, BLANKS)); at++) {
        const char c = rest->data[at];
        const bool doubled = at + 1 < rest->size && rest->data[at + 1] == c;
        if (has_quotes && doubled && (c == '"' || (c == '\'' && grouped))) {
            at++;
        } else if (has_quotes && c == '\'') {
            grouped = !grouped;
            continue;
        }
        buffer_add_char(&argument, c);
    }
    *rest = text_trim(text_from(*rest, at));
    buffer_text(&argument);
    return argument.data;
}

static char **split_arguments(struct arena *arena, struct text line) {
    line = text_trim(line);
    const bool has_quotes = line.size > 1 && line.data[0] == '"' && line.data[line.size - 1] == '"';
    if (has_quotes) {
        line = text_trim(text_from(text_before(line, line.size - 1), 1));
    }
    LIST(char *) arguments = {0};
    do {
        LIST_PUSH(arena, &arguments, take_argument(arena, &line, has_quotes));
    } while (line.size);
    LIST_PUSH(arena, &arguments, NULL);
    return arguments.items;
}

/* Standard input is closed off, since ads may be arriving on ours. */
static int spawn(pid_t *process, char *const *arguments, char *const *environment, int output) {
    static char *const nothing[] = {NULL};
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) {
        return failure;
    }
    failure = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!failure) {
        failure =
            posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
    if (!failure) {
        failure = posix_spawnp(process, arguments[0], &actions, NULL, arguments,
                               environment ? environment : nothing);
    }
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

int command_start(struct command *command, struct arena *arena, struct text line,
                  char *const *environment) {
    char *const *arguments = split_arguments(arena, line);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return errno;
    }
    command->output = fdopen(ends[0], "r");
    const int failure =
        command->output ? spawn(&command->process, arguments, environment, ends[1]) : ENOMEM;
    close(ends[1]);
    if (!command->output) {
        close(ends[0]);
    } else if (failure) {
        (void)fclose(command->output);
    }
    return failure;
}

bool command_finish(struct command *command) {
    (void)fclose(command->output);
    int status = 0;
    while (waitpid(command->process, &status, 0) < 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
