test('metrics',
  executable('test_metrics', 'test_metrics.c',
    c_args: strict_args,
    include_directories: [engine_include, tests_include],
    dependencies: [replay_layer, cmocka],
  ),
  suite: 'replay',
)

foreach name : ['simulate', 'validate']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      c_args: strict_args + ['-DTRACES="@0@"'.format(source_traces)],
      include_directories: tests_include,
      dependencies: [cli_support, cc.find_library('m')],
    ),
    depends: haggle_program,
    timeout: 120,
    suite: 'replay',
  )
endforeach
