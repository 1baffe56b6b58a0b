classad_cases = files('cases.jsonl')
classad_fixture = static_library('classad_fixture', 'fixture.c',
  c_args: strict_args,
  dependencies: [classad_layer, cmocka],
)

foreach name : ['conformance', 'evaluator', 'limits', 'names', 'simplify', 'syntax']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      c_args: strict_args,
      dependencies: [classad_layer, cmocka, jansson],
      link_with: classad_fixture,
    ),
    args: name == 'conformance' ? classad_cases : [],
    suite: 'classad',
    timeout: 120,
  )
endforeach

test('eval_command',
  executable('test_eval_command', 'test_eval_command.c', '../../tools/haggle/eval.c',
    c_args: strict_args,
    dependencies: [cli_dependency, cmocka],
  ),
  args: classad_cases,
  suite: 'classad',
  timeout: 120,
)
