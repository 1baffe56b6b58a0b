foreach name, helpers : {'recorded': ['cases.c'], 'settings': [], 'sources': ['cases.c']}
  program = executable('test_' + name, 'test_' + name + '.c', helpers,
    dependencies: [haggle_dependency, snapshot_layer, cmocka],
    c_args: strict_args,
  )
  test(name, program, suite: 'policy', workdir: meson.current_source_dir(), timeout: 300)
endforeach
