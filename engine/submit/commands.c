/* The submit commands that need no code of their own. Their names are HTCondor's. */
#include "classad/ad_text.h"
#include "config/words.h"
#include "submit/description.h"

static const struct command simple_commands[] = {
    {"allowed_execute_duration", "AllowedExecuteDuration", AS_EXPRESSION},
    {"allowed_job_duration", "AllowedJobDuration", AS_EXPRESSION},
    {"batch_name", "JobBatchName", AS_STRING},
    {"checkpoint_exit_code", "SuccessCheckpointExitCode", AS_INTEGER},
    {"cron_day_of_month", "CronDayOfMonth", AS_STRING},
    {"cron_day_of_week", "CronDayOfWeek", AS_STRING},
    {"cron_hour", "CronHour", AS_STRING},
    {"cron_minute", "CronMinute", AS_STRING},
    {"cron_month", "CronMonth", AS_STRING},
    {"cuda_version", "CUDAVersion", AS_STRING},
    {"deferral_prep_time", "DeferralPrepTime", AS_EXPRESSION},
    {"deferral_time", "DeferralTime", AS_EXPRESSION},
    {"deferral_window", "DeferralWindow", AS_EXPRESSION},
    {"description", "JobDescription", AS_STRING},
    {"docker_network_type", "DockerNetworkType", AS_STRING},
    {"dont_encrypt_input_files", "DontEncryptInputFiles", AS_STRING},
    {"dont_encrypt_output_files", "DontEncryptOutputFiles", AS_STRING},
    {"encrypt_execute_directory", "EncryptExecuteDirectory", AS_BOOLEAN},
    {"encrypt_input_files", "EncryptInputFiles", AS_STRING},
    {"encrypt_output_files", "EncryptOutputFiles", AS_STRING},
    {"job_lease_duration", "JobLeaseDuration", AS_EXPRESSION},
    {"job_machine_attrs", "JobMachineAttrs", AS_STRING},
    {"job_machine_attrs_history_length", "JobMachineAttrsHistoryLength", AS_INTEGER},
    {"job_max_vacate_time", "JobMaxVacateTime", AS_EXPRESSION},
    {"keep_claim_idle", "KeepClaimIdle", AS_EXPRESSION},
    {"leave_in_queue", "LeaveJobInQueue", AS_EXPRESSION},
    {"materialize_max_idle", "JobMaterializeMaxIdle", AS_EXPRESSION},
    {"max_idle", "JobMaterializeMaxIdle", AS_EXPRESSION},
    {"max_job_retirement_time", "MaxJobRetirementTime", AS_EXPRESSION},
    {"max_materialize", "JobMaterializeLimit", AS_EXPRESSION},
    {"max_retries", "JobMaxRetries", AS_INTEGER},
    {"next_job_start_delay", "NextJobStartDelay", AS_EXPRESSION},
    {"noop_job", "IsNoopJob", AS_EXPRESSION},
    {"on_exit_hold", "OnExitHold", AS_EXPRESSION},
    {"on_exit_remove", "OnExitRemove", AS_EXPRESSION},
    {"output_destination", "OutputDestination", AS_STRING},
    {"periodic_hold", "PeriodicHold", AS_EXPRESSION},
    {"periodic_hold_reason", "PeriodicHoldReason", AS_EXPRESSION},
    {"periodic_hold_subcode", "PeriodicHoldSubCode", AS_EXPRESSION},
    {"periodic_release", "PeriodicRelease", AS_EXPRESSION},
    {"periodic_remove", "PeriodicRemove", AS_EXPRESSION},
    {"periodic_vacate", "PeriodicVacate", AS_EXPRESSION},
    {"preserve_relative_paths", "PreserveRelativePaths", AS_BOOLEAN},
    {"prio", "JobPrio", AS_INTEGER},
    {"priority", "JobPrio", AS_INTEGER},
    {"project_name", "ProjectName", AS_STRING},
    {"transfer_checkpoint_files", "TransferCheckpoint", AS_STRING},
    {"transfer_container", "TransferContainer", AS_BOOLEAN},
    {"transfer_output_remaps", "TransferOutputRemaps", AS_STRING},
    {"transfer_plugins", "TransferPlugins", AS_STRING},
    {"want_graceful_removal", "WantGracefulRemoval", AS_EXPRESSION},
    {"want_job_networking", "WantJobNetworking", AS_BOOLEAN},
};

/* They concern files, mail, credentials and the job's process, and leave no mark on its ad here:
 * `output = $(Process).out` would otherwise give each job an ad of its own. */
static const char idle_commands[] =
    "allow_arguments_v1 allow_environment_v1 aws_access_key_id_file aws_region "
    "aws_secret_access_key_file batch_id checkpoint_destination container_is_common "
    "container_service_names container_target_dir core_size cron_prep_time cron_window "
    "dag_node_name dagman_job_id dagman_log delegate_job_gsi_credentials_lifetime "
    "docker_override_entrypoint docker_pull_policy docker_send_credentials email_attributes env "
    "environment environment2 erase_output_and_error_on_restart error get_env getenv grid_resource "
    "gs_access_key_id_file gs_secret_access_key_file hold_kill_sig initial_dir initialdir input "
    "jar_files java_vm_args java_vm_arguments job_ad_information_attrs job_iwd jobset kill_sig "
    "kill_sig_timeout load_profile log log_xml machine_count manifest manifest_dir "
    "match_list_length max_transfer_input_mb max_transfer_output_mb mount_under_scratch node_count "
    "noop_job_exit_code noop_job_exit_signal notification notify_user on_evict_checks "
    "on_exit_hold_reason on_exit_hold_subcode output output_directory primary_unix_group "
    "remote_initialdir remove_kill_sig retry_request_disk retry_request_memory "
    "retry_request_memory_increase retry_request_memory_max retry_until run_as_owner "
    "s3_access_key_id_file s3_secret_access_key_file scitokens_file send_credential "
    "skip_filechecks skip_if_dataflow stack_size starter_debug starter_log stderr stdin stdout "
    "stream_error stream_input stream_output submit_event_notes submit_event_user_notes "
    "success_exit_code transfer_common_input transfer_error transfer_input transfer_output "
    "ulog_execute_attrs use_oauth_services use_scitoken use_scitokens use_x509userproxy "
    "want_io_proxy x509userproxy";

void use_idle_commands(struct macros *macros) {
    struct text rest = {idle_commands, sizeof idle_commands - 1};
    for (struct text name; text_next_item(&rest, " ", &name);) {
        macros_get(macros, text_copy(&macros->reading->scratch, name).data);
    }
}

struct setting unquoted(struct setting setting) {
    const struct text text = setting.text;
    if (text.size > 1 && has_at(text, 0, "\"") && has_at(text, text.size - 1, "\"")) {
        setting.text = text_from(text_before(text, text.size - 1), 1);
    }
    return setting;
}

static void set_command(const struct description *description, const struct command *known) {
    struct reading *reading = description->reading;
    const struct setting given = command(description, known->name, known->attribute);
    if (!given.text.size) {
        return;
    }
    switch (known->type) {
    case AS_EXPRESSION:
        draft_set_expression(description->job, known->attribute, given);
        break;
    case AS_STRING:
        draft_set_value(description->job, known->attribute, value_string(unquoted(given).text));
        break;
    case AS_BOOLEAN:
        draft_set_value(description->job, known->attribute,
                        value_boolean(setting_truth(reading, given, false)));
        break;
    case AS_INTEGER:
        draft_set_value(description->job, known->attribute,
                        value_integer(setting_integer(reading, given, 0, INT32_MIN, INT32_MAX)));
        break;
    case AS_ERROR:
        refuse_setting(reading, given, "is forbidden by EXTENDED_SUBMIT_COMMANDS");
        break;
    case AS_NOTHING:
        break;
    }
}

void set_simple_commands(const struct description *description) {
    for (size_t i = 0; i < COUNT_OF(simple_commands); i++) {
        set_command(description, &simple_commands[i]);
    }
    for (size_t i = 0; i < description->knobs->extended_commands.count; i++) {
        set_command(description, &description->knobs->extended_commands.items[i]);
    }
}

/* The type of each value is the type of its command. */
static void read_extended_commands(struct reading *reading, struct submit_knobs *knobs) {
    static const enum command_type types[VALUE_AD + 1] = {
        [VALUE_UNDEFINED] = AS_NOTHING, [VALUE_ERROR] = AS_ERROR,   [VALUE_BOOLEAN] = AS_BOOLEAN,
        [VALUE_INTEGER] = AS_INTEGER,   [VALUE_STRING] = AS_STRING,
    };
    const struct setting setting = knob(reading, "EXTENDED_SUBMIT_COMMANDS");
    struct parse_error syntax;
    const struct expr *record = parse_ad(&reading->scratch, setting.text, &syntax);
    if (!record) {
        reading_fail(reading, setting.place, "%s is not an ad: %s", setting.name, syntax.message);
    }
    for (uint32_t i = 0; record && i < record->count; i++) {
        const struct expr *model = record->children[i];
        const char *name = text_copy(&reading->arena, record->keys[i].text).data;
        LIST_PUSH(&reading->arena, &knobs->extended_commands,
                  (struct command){name, name,
                                   model->kind == EXPR_LITERAL ? types[model->literal.type]
                                                               : AS_EXPRESSION});
    }
}

/* `+Name` and `MY.Name` win over the submit file; a plain name is a default. */
static void read_attributes(struct reading *reading, struct submit_knobs *knobs, const char *list) {
    struct text rest = knob(reading, "%s", list).text;
    for (struct text name; text_next_item(&rest, LIST_SEPARATORS, &name);) {
        const bool is_forced = take_prefix(&name, "+") || take_prefix(&name, "MY.");
        const struct setting value = knob(reading, "%.*s", TEXT_ARGS(name));
        if (is_forced) {
            LIST_PUSH(&reading->arena, &knobs->forced_attributes, value);
        } else {
            LIST_PUSH(&reading->arena, &knobs->attributes, value);
        }
    }
}

void read_submit_knobs(struct reading *reading, struct submit_knobs *knobs) {
    *knobs = (struct submit_knobs){
        .arch = knob(reading, "ARCH"),
        .opsys = knob(reading, "OPSYS"),
        .filesystem_domain = knob(reading, "FILESYSTEM_DOMAIN"),
        .universe = knob(reading, "DEFAULT_UNIVERSE"),
        .nice_group = knob(reading, "NICE_USER_ACCOUNTING_GROUP_NAME"),
        .request_cpus = knob(reading, "JOB_DEFAULT_REQUESTCPUS"),
        .request_memory = knob(reading, "JOB_DEFAULT_REQUESTMEMORY"),
        .request_disk = knob(reading, "JOB_DEFAULT_REQUESTDISK"),
        .request_gpus = knob(reading, "JOB_DEFAULT_REQUESTGPUS"),
        .missing_units = knob(reading, "SUBMIT_REQUEST_MISSING_UNITS"),
        .append_requirements = knob(reading, "APPEND_REQUIREMENTS"),
        .append_vanilla_requirements = knob(reading, "APPEND_REQ_VANILLA"),
        .rank = knob(reading, "DEFAULT_RANK"),
        .vanilla_rank = knob(reading, "DEFAULT_RANK_VANILLA"),
        .append_rank = knob(reading, "APPEND_RANK"),
        .append_vanilla_rank = knob(reading, "APPEND_RANK_VANILLA"),
        .lease = knob(reading, "JOB_DEFAULT_LEASE_DURATION"),
        .should_transfer = knob(reading, "SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES"),
        .schedd_interval = knob(reading, "SCHEDD_INTERVAL"),
        .tests_custom_resources = setting_truth(
            reading, knob(reading, "SUBMIT_GENERATE_CUSTOM_RESOURCE_REQUIREMENTS"), true),
    };
    read_attributes(reading, knobs, "SUBMIT_ATTRS");
    read_attributes(reading, knobs, "SUBMIT_EXPRS");
    read_attributes(reading, knobs, "SYSTEM_SUBMIT_ATTRS");
    read_extended_commands(reading, knobs);
}
