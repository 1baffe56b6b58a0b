foreach name : ['arena', 'set', 'text', 'workers']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      c_args: strict_args,
      dependencies: [base_layer, cmocka],
    ),
    suite: 'base',
  )
endforeach
