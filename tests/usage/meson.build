foreach name : ['log', 'recorded']
  program = executable('test_usage_' + name, 'test_' + name + '.c', 'support.c',
    dependencies: [usage_layer, cmocka],
    include_directories: [engine_include, tests_include],
    c_args: strict_args,
  )
  test(name, program, suite: 'usage', workdir: meson.current_source_dir())
endforeach
