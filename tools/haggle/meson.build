# What haggle-bench shares.
cli_dependency = declare_dependency(
  link_with: static_library('cli', 'cli.c', 'program.c', 'snapshot_options.c',
    c_args: strict_args,
    dependencies: [haggle_dependency, jansson],
  ),
  include_directories: include_directories('.'),
  dependencies: [haggle_dependency, jansson],
)

haggle_sources = files(
  'config.c',
  'diff.c',
  'diff_report.c',
  'doctor.c',
  'eval.c',
  'explain.c',
  'explain_job.c',
  'explain_queue.c',
  'main.c',
  'match.c',
  'match_report.c',
  'match_summary.c',
  'snapshot.c',
)

haggle_program = executable('haggle', haggle_sources,
  c_args: strict_args,
  dependencies: [cli_dependency, jemalloc],
  install: true,
)
