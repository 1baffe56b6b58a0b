foreach name : ['job_findings', 'pool_findings', 'doctor_command']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name), 'pools.c',
      c_args: strict_args,
      dependencies: cli_support,
    ),
    depends: haggle_program,
    suite: 'doctor',
  )
endforeach
