classad_cases = files('cases.jsonl')
classad_fixture = static_library('classad_fixture', 'fixture.c',
  dependencies: [classad_layer, cmocka],
  c_args: strict_args,
)

foreach name : ['conformance']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      dependencies: [classad_layer, cmocka, dependency('jansson')],
      link_with: classad_fixture,
      c_args: strict_args,
    ),
    args: name == 'conformance' ? classad_cases : [],
    suite: 'classad',
  )
endforeach
