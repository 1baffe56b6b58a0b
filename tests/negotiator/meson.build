foreach name : ['parts', 'program']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name), name == 'program' ? 'mock_pool.c' : [],
      c_args: strict_args + ['-DNEGOTIATOR_PROGRAM="@0@"'.format(negotiator_program.full_path())],
      dependencies: [cli_support, negotiator_dependency],
    ),
    depends: negotiator_program,
    suite: 'negotiator',
    timeout: 120,
  )
endforeach
