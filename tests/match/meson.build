random_ads = static_library('random_ads', 'random_ads.c', dependencies: match_layer)

foreach name : ['compiled', 'kernels', 'match_list']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      link_with: random_ads,
      dependencies: [match_layer, cmocka],
    ),
    suite: 'match',
  )
endforeach
