bench_program = disabler()
if not add_languages('cpp', native: false, required: get_option('bench'))
  subdir_done()
endif
google_benchmark = dependency('benchmark', version: '>= 1.6', required: get_option('bench'))
if not google_benchmark.found()
  subdir_done()
endif

# From release 1.8, --benchmark_min_time wants a unit; before it, none.
seconds_suffix = google_benchmark.version().version_compare('>= 1.8') ? 's' : ''

bench_program = executable('haggle-bench',
  'cycle.c', 'harness.cpp', 'ingest.c', 'ingest_kernels.c', 'main.c', 'match_kernels.c', 'run.c',
  'scratch_pool.c', 'suite.c', 'synthetic_pool.c',
  c_args: strict_args,
  cpp_args: '-DSECONDS_SUFFIX="@0@"'.format(seconds_suffix),
  dependencies: [cli_dependency, snapshot_layer, google_benchmark, jemalloc],
  install: true,
)
