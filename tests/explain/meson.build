test('explain',
  executable('test_explain', 'test_explain.c',
    c_args: strict_args + [
      '-DPOOLS="@0@"'.format(meson.current_source_dir() / 'pools'),
      '-DTRACES="@0@"'.format(meson.project_source_root() / 'traces'),
    ],
    dependencies: cli_support,
  ),
  depends: haggle_program,
  suite: 'explain',
)
