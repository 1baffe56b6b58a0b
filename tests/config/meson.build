config_support = static_library('config_support', 'support.c',
  dependencies: [config_layer, cmocka],
  c_args: strict_args,
)
foreach name : ['daemon', 'errors', 'files', 'getters', 'recorded']
  program = executable('test_' + name, 'test_' + name + '.c',
    link_with: config_support,
    dependencies: [config_layer, cmocka],
    c_args: strict_args,
  )
  test(name, program, suite: 'config', workdir: meson.current_source_dir())
endforeach
