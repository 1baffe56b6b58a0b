cli_support = declare_dependency(
  link_with: static_library('cli_support', 'support.c',
    c_args: strict_args,
    dependencies: [cmocka, jansson],
  ),
  compile_args: [
    '-DHAGGLE_PROGRAM="@0@"'.format(haggle_program.full_path()),
    '-DHAGGLE_VERSION="@0@"'.format(meson.project_version()),
    '-DEXAMPLE_POOL="@0@"'.format(meson.project_source_root() / 'docs/examples/small-pool'),
    '-DSAMPLES="@0@"'.format(meson.project_source_root() / 'tests/ingest'),
    '-DTEST_DATA="@0@"'.format(meson.current_source_dir()),
  ],
  include_directories: include_directories('.'),
  dependencies: [cmocka, jansson],
)

foreach name : ['config', 'diff', 'dumps', 'input', 'match', 'profile']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      c_args: strict_args,
      dependencies: cli_support,
    ),
    depends: haggle_program,
    suite: 'cli',
  )
endforeach
