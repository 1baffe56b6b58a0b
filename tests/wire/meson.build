wire_support = static_library('wire_support', 'support.c', 'rig.c',
  dependencies: [wire_layer, cmocka],
  c_args: strict_args,
)
foreach name, parts : {
  'transport': [],
  'policy': [],
  'dialogues': ['routes_tests.c', 'security_tests.c', 'tampering_tests.c'],
}
  program = executable('test_' + name, 'test_' + name + '.c', parts,
    link_with: wire_support,
    dependencies: [wire_layer, cmocka],
    include_directories: tests_include,
    c_args: strict_args,
  )
  test(name, program, suite: 'wire')
endforeach
