if not bench_program.found()
  subdir_done()
endif

foreach name : ['gate', 'generate', 'run']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      c_args: strict_args + ['-DBENCH_PROGRAM="@0@"'.format(bench_program.full_path())],
      dependencies: [cli_support, haggle_dependency],
    ),
    depends: [bench_program, haggle_program],
    suite: 'bench',
    timeout: 120,
  )
endforeach
