negotiator_needs = [cli_dependency, live_layer]

# All but main(), for the tests.
negotiator_dependency = declare_dependency(
  link_with: static_library('negotiator',
    'ads.c', 'advertiser.c', 'arguments.c', 'change_commands.c', 'check.c', 'chores.c',
    'config_commands.c', 'control_commands.c', 'cycles.c', 'daemon.c', 'files.c', 'history.c',
    'log.c', 'log_settings.c', 'metrics.c', 'privileges.c', 'process.c', 'query_commands.c',
    'reconfigure.c', 'rotating_file.c', 'schedule.c', 'setup.c', 'support.c', 'terminal.c',
    c_args: strict_args,
    dependencies: negotiator_needs,
  ),
  include_directories: include_directories('.'),
  dependencies: negotiator_needs,
)

negotiator_program = executable('haggle_negotiator', 'main.c',
  c_args: strict_args,
  dependencies: [negotiator_dependency, jemalloc],
  link_args: program_link_args,
  install: true,
  install_dir: get_option('sbindir'),
)
