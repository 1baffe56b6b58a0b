ingest_test_support = static_library('ingest_test_support', 'slow_reader.c', 'support.c',
  c_args: strict_args,
  dependencies: [ingest_layer, cmocka],
)

foreach name : ['forms', 'kernels', 'long_form', 'random_files', 'stored_ads']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      c_args: strict_args + ['-DTEST_DATA="@0@"'.format(meson.current_source_dir())],
      link_with: ingest_test_support,
      dependencies: [ingest_layer, cmocka],
    ),
    suite: 'ingest',
    timeout: 300,
  )
endforeach
