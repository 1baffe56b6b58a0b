foreach name, helpers : {'feed': [], 'pool': ['mock_peers.c', 'mock_pool.c', 'shadow_cases.c']}
  program = executable('test_live_' + name, 'test_@0@.c'.format(name), helpers,
    include_directories: tests_include,
    dependencies: [haggle_dependency, live_layer, cmocka],
    c_args: strict_args,
  )
  test('live_' + name, program, suite: 'live', timeout: 120)
endforeach
