haggle_sources = files(
  'cli.c',
  'main.c',
  'match.c',
  'match_report.c',
  'match_summary.c',
  'snapshot_options.c',
)

haggle_program = executable('haggle', haggle_sources,
  c_args: strict_args,
  dependencies: [haggle_dependency, jansson, jemalloc],
  install: true,
)
