/* haggle-bench generate */
#include "api/call.h"
#include "commands.h"
#include "generate/pool.h"
#include "generate/scale.h"
#include "snapshot_options.h"

enum { OPTION_HOSTS = FIRST_OWN_OPTION, OPTION_COUNT, OPTION_CLUSTERS, OPTION_SEED, OPTION_TIMES };

struct generation {
    struct snapshot_options source;
    struct recipe recipe;
    uint32_t times; /* 0 unless a snapshot is to be scaled */
    bool has_recipe;
    const char *destination;
    haggle_snapshot *snapshot;
    struct staging staging;
};

static void print_help(void) {
    fputs("Usage: haggle-bench generate KIND FOLDER [OPTION...]\n"
          "       haggle-bench generate SNAPSHOT FOLDER --times N\n"
          "Writes a new snapshot: a made-up pool, or yours at N times its size.\n\n"
          "  --hosts N      the default depends on the kind\n"
          "  --jobs N       default: in proportion to the hosts\n"
          "  --clusters N   of jobs that are alike; default: in proportion to the jobs\n"
          "  --seed N       default 1; the same options always give the same bytes\n\nKinds:\n",
          stdout);
    for (size_t i = 0; kind_at(i); i++) {
        printf("  %-16s %s\n", kind_name(kind_at(i)), kind_purpose(kind_at(i)));
    }
}

static bool take_option(void *own, int option, const char *command) {
    struct generation *generation = own;
    struct recipe *recipe = &generation->recipe;
    generation->has_recipe |= option != OPTION_TIMES;
    switch (option) {
    case OPTION_HOSTS:
        return take_count(command, "--hosts", 1, MAX_HOSTS, &recipe->hosts);
    case OPTION_COUNT:
        return take_count(command, "--jobs", 1, MAX_JOBS, &recipe->jobs);
    case OPTION_CLUSTERS:
        return take_count(command, "--clusters", 1, MAX_JOBS, &recipe->clusters);
    case OPTION_SEED:
        return take_count(command, "--seed", 0, UINT32_MAX, &recipe->seed);
    default:
        return take_count(command, "--times", 1, MAX_TIMES, &generation->times);
    }
}

static int take_operands(struct generation *generation, int argc, char **argv) {
    struct recipe *recipe = &generation->recipe;
    if (argc - optind != 2) {
        return report_usage(argv[0], "name a kind or a snapshot, and a new folder");
    }
    generation->destination = argv[optind + 1];
    if (generation->times) {
        generation->source.load.folder = argv[optind];
        return generation->has_recipe ? report_usage(argv[0], "--times takes no other option")
                                      : CONTINUE;
    }
    recipe->kind = kind_named(argv[optind]);
    if (!recipe->kind) {
        return report_usage(argv[0], "there is no kind '%s'; to scale a snapshot, add --times",
                            argv[optind]);
    }
    if (recipe->jobs && recipe->clusters > recipe->jobs) {
        return report_usage(argv[0], "%u jobs cannot fill %u clusters", recipe->jobs,
                            recipe->clusters);
    }
    *recipe = recipe_complete(*recipe);
    return CONTINUE;
}

static bool write_pool(struct generation *generation, const char *folder, haggle_error *error) {
    for (size_t i = 0; i < POOL_FILES; i++) {
        if (!staging_open(&generation->staging, folder, pool_writers[i].name, error)) {
            return false;
        }
        pool_writers[i].write(&generation->recipe, generation->staging.file);
        if (!staging_close(&generation->staging, error)) {
            return false;
        }
    }
    return true;
}

static bool write_scaled(struct generation *generation, const char *folder, haggle_error *error) {
    return haggle_snapshot_load(&generation->source.load, &generation->snapshot, error) ==
               HAGGLE_OK &&
           scale_snapshot(generation->snapshot, generation->source.load.folder, generation->times,
                          &generation->staging, folder, error);
}

static bool generate(void *argument, haggle_error *error) {
    struct generation *generation = argument;
    if (!staging_begin(&generation->staging, generation->destination, error)) {
        return false;
    }
    const char *folder = staging_folder(&generation->staging, "pool", error);
    return folder && (generation->times ? write_scaled : write_pool)(generation, folder, error) &&
           staging_publish(&generation->staging, folder, error);
}

int generate_command(int argc, char **argv) {
    static const struct option known[] = {
        {"hosts", required_argument, NULL, OPTION_HOSTS},
        {"jobs", required_argument, NULL, OPTION_COUNT},
        {"clusters", required_argument, NULL, OPTION_CLUSTERS},
        {"seed", required_argument, NULL, OPTION_SEED},
        {"times", required_argument, NULL, OPTION_TIMES},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct generation generation = {.recipe.seed = 1};
    int status =
        snapshot_options_parse(&generation.source, argc, argv,
                               &(struct command_line){known, print_help, take_option, &generation});
    status = status == CONTINUE ? take_operands(&generation, argc, argv) : status;
    if (status == CONTINUE) {
        haggle_error error;
        status = api_call(generate, &generation, &error) == HAGGLE_OK ? 0 : report_error(&error);
    }
    haggle_snapshot_destroy(generation.snapshot);
    staging_release(&generation.staging);
    snapshot_options_release(&generation.source);
    return status;
}
