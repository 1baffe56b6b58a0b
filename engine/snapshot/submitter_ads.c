#include "snapshot/submitter_ads.h"

#include <ctype.h>

/* HTCondor orders submitters that tie by their ads' times, modulo this. */
enum { TIE_BREAK_MODULUS = 1009 };

static double number_or(const struct ad_view *ad, struct evaluator *evaluator, struct name name,
                        double otherwise) {
    double number;
    return value_as_real(view_value(ad, evaluator, &name), &number) && number >= 0 &&
                   number <= UINT32_MAX
               ? number
               : otherwise;
}

static bool is_one_word(struct text name) {
    for (size_t i = 0; i < name.size; i++) {
        if (isspace((unsigned char)name.data[i])) {
            return false;
        }
    }
    return name.size > 0;
}

enum submitter_verdict submitter_of_ad(const struct ad_view *ad, struct evaluator *evaluator,
                                       struct arena *arena, struct submitter *submitter) {
    const struct name name = NAME("Name"), schedd = NAME("ScheddName"),
                      skip = NAME("SkipMatchmaking");
    const uint32_t idle = (uint32_t)number_or(ad, evaluator, NAME("IdleJobs"), 0),
                   running = (uint32_t)number_or(ad, evaluator, NAME("RunningJobs"), 0);
    *submitter = (struct submitter){
        .name = view_string(ad, evaluator, arena, &name),
        .schedd = view_string(ad, evaluator, arena, &schedd),
        .idle_jobs = idle,
        .running_jobs = running,
        .idle_weight = number_or(ad, evaluator, NAME("WeightedIdleJobs"), idle),
        .running_weight = number_or(ad, evaluator, NAME("WeightedRunningJobs"), running),
        .tie_break =
            (uint32_t)number_or(ad, evaluator, NAME("LastHeardFrom"), 0) % TIE_BREAK_MODULUS,
    };
    if (!is_one_word(submitter->name) || !submitter->schedd.data) {
        return SUBMITTER_IS_MALFORMED;
    }
    return (idle || running) && !value_is_true(view_value(ad, evaluator, &skip))
               ? SUBMITTER_TAKES_PART
               : SUBMITTER_STAYS_OUT;
}

int submitter_compare(const struct submitter *a, const struct submitter *b) {
    const int order = text_compare(a->name, b->name);
    return order ? order : text_compare(a->schedd, b->schedd);
}
