wire_needs = [
  classad_layer, config_layer, jansson, dependency('libcrypto', version: '>= 3.0'),
  dependency('liburing', version: '>= 2.2'),
]
wire_library = static_library('wire',
  'ads.c', 'claim.c', 'crypto.c', 'dns.c', 'fiber.c', 'io.c', 'ip.c', 'loop.c', 'packets.c',
  'sinful.c', 'stream.c',
  dependencies: wire_needs,
  kwargs: layer_options,
)
wire_layer = declare_dependency(link_with: wire_library, dependencies: wire_needs)
