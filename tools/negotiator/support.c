#include "support.h"

#include "policy/knobs.h"

void visit_warnings(const struct setup *setup, haggle_warning_handler *visit, void *context) {
    for (size_t i = 0; i < setup->warnings.count; i++) {
        const struct config_warning *warning = &setup->warnings.items[i];
        visit(context, warning->file, warning->line, warning->message);
    }
}

static bool is_switched_on(struct config *config, const char *knob, struct config_value *value) {
    bool truth;
    return config_get(config, knob, value, NULL) && value->text.size &&
           (!config_boolean(config, knob, true, &truth, NULL) || truth);
}

void visit_unsupported(struct setup *setup, haggle_warning_handler *visit, void *context) {
    for (size_t i = 0; i < setup->written_count; i++) {
        const struct config_setting *setting = &setup->written[i];
        const char *reason = knob_not_honoured_by_daemon(setting->knob);
        struct config_value value;
        /* Of `KNOB` and `NEGOTIATOR.KNOB`, only the one that counts is reported. */
        if (reason && !setting->is_default &&
            is_switched_on(setup->config, setting->knob, &value) && value.file == setting->file &&
            value.line == setting->line) {
            visit(context, setting->file, setting->line,
                  text_format(&setup->arena, "%s is not honoured: %s", setting->name, reason).data);
        }
    }
}
