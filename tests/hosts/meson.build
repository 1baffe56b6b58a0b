program = executable('test_hosts', 'test_hosts.c',
  link_with: input_support,
  dependencies: [hosts_layer, cmocka],
  c_args: strict_args,
)
test('hosts', program, suite: 'hosts', workdir: meson.project_source_root())
