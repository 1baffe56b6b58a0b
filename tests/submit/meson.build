input_support = static_library('input_support', 'support.c',
  link_with: config_support,
  dependencies: [submit_layer, cmocka],
  c_args: strict_args,
)
foreach name : ['job_files', 'recorded']
  program = executable('test_' + name, 'test_' + name + '.c', 'jobs.c',
    link_with: input_support,
    dependencies: [submit_layer, cmocka],
    c_args: strict_args,
  )
  test(name, program, suite: 'submit', workdir: meson.project_source_root())
endforeach
