wire_support = static_library('wire_support', 'support.c', 'rig.c',
  dependencies: [wire_layer, cmocka],
  c_args: strict_args,
)
foreach name : ['transport', 'policy', 'security', 'tampering', 'routes']
  program = executable('test_' + name, 'test_' + name + '.c',
    link_with: wire_support,
    dependencies: [wire_layer, cmocka],
    include_directories: tests_include,
    c_args: strict_args,
  )
  test(name, program, suite: 'wire')
endforeach
