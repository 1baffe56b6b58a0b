test('pseudonyms',
  executable('test_pseudonyms', 'test_pseudonyms.c',
    c_args: strict_args,
    include_directories: engine_include,
    dependencies: [capture_layer, cmocka],
  ),
  suite: 'capture',
)

foreach name : ['anonymize', 'live_pool']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      c_args: strict_args + ['-DMOCK_TOOL="@0@"'.format(meson.current_source_dir() / 'mock-tool')],
      dependencies: cli_support,
    ),
    depends: haggle_program,
    suite: 'capture',
  )
endforeach
