#include "policy/job_ad.h"

static struct value group_value(const struct job_ad *job, enum job_attribute attribute) {
    const struct group *group = job->participant->account->group;
    switch (attribute) {
    case JOB_GROUP:
        return value_string(group->name);
    case JOB_GROUP_QUOTA:
        return value_real(group->quota);
    default:
        return value_real(group->account->usage);
    }
}

static const struct expr *inserted(const struct job_ad *job, enum job_attribute attribute) {
    const struct cycle *cycle = job->cycle;
    struct match_worker *worker = job->pairing.worker;
    job->reads->any = true;
    if (attribute >= JOB_USER_USAGE) {
        job->reads->changing = true;
        if (worker->index != 0) {
            return NULL;
        }
    }
    const struct group *negotiating = cycle->negotiating_group;
    switch (attribute) {
    case JOB_SUBMITTOR_PRIO:
    case JOB_USER_PRIO:
        return job->participant->priority;
    case JOB_USER_USAGE:
        return expr_literal(&worker->arena, value_real(job->participant->account->usage));
    case JOB_NEGOTIATING_GROUP:
        return expr_literal(&worker->arena, value_string(negotiating->name));
    case JOB_AUTOREGROUP:
        return expr_literal(&worker->arena,
                            value_boolean(cycle->groups.any_autoregroups && !negotiating->parent));
    default:
        return cycle->quotas_are_known ? expr_literal(&worker->arena, group_value(job, attribute))
                                       : NULL;
    }
}

static const struct expr *find_inserted(const struct job_ad *job, const struct name *name) {
    const struct vocabulary *words = &job->cycle->words;
    for (unsigned i = 0; words->job_attribute_filter & name_filter_bit(name) && i < JOB_ATTRIBUTES;
         i++) {
        if (name_equal(&words->job_attributes[i], name)) {
            return inserted(job, (enum job_attribute)i);
        }
    }
    return NULL;
}

static const struct expr *find(const struct ad *ad, const struct name *name) {
    const struct job_ad *job = (const struct job_ad *)ad;
    const struct expr *value = find_inserted(job, name);
    if (value || (value = ad_find(job->request->ad, name))) {
        return value;
    }
    const struct source *source = job->cycle->source;
    value =
        source->methods->identify(source, job->pairing.worker->index, job->request, job->job, name);
    if (value) {
        *job->reads = (struct job_reads){true, true};
    }
    return value;
}

static void visit(const struct ad *ad, attribute_visitor *visitor, void *context) {
    const struct job_ad *job = (const struct job_ad *)ad;
    const struct ad *own = job->request->ad;
    own->methods->visit(own, visitor, context);
    for (unsigned i = 0; i < JOB_ATTRIBUTES; i++) {
        const struct name *name = &job->cycle->words.job_attributes[i];
        const struct expr *value = ad_find(own, name) ? NULL : inserted(job, (enum job_attribute)i);
        if (value) {
            visitor(context, name, value);
        }
    }
}

void job_ad_init(struct job_ad *ad, const struct cycle *cycle, struct match_worker *worker,
                 const struct participant *participant, const struct request *request,
                 uint32_t job) {
    static const struct ad_methods methods = {find, visit};
    *ad = (struct job_ad){{&methods},     {worker, &ad->ad, request->index, request->ad},
                          cycle,          participant,
                          request,        job,
                          &ad->own_reads, {0}};
}

uint64_t job_ad_version(const struct job_ad *ad) {
    const uint64_t moment = (uint64_t)ad->cycle->matcher.epoch << 32 | ad->job;
    return hash_mix(moment, (uintptr_t)ad->cycle->negotiating_group) | 1;
}
