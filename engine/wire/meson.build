wire_needs = [
  classad_layer, config_layer, jansson, dependency('libcrypto', version: '>= 3.0'),
  dependency('liburing', version: '>= 2.2'),
]
wire_library = static_library('wire',
  'ads.c', 'built_in.c', 'call.c', 'claim.c', 'crypto.c', 'dial.c', 'dns.c', 'fiber.c', 'io.c',
  'ip.c', 'level.c', 'listen.c', 'loop.c', 'node.c', 'packets.c', 'server.c', 'sinful.c',
  'stream.c', 'security/access.c', 'security/as_client.c', 'security/as_server.c',
  'security/authenticate.c', 'security/files.c', 'security/handshake.c', 'security/map_file.c',
  'security/method_fs.c', 'security/method_token.c', 'security/sessions.c', 'security/settings.c',
  'security/token.c', 'security/token_store.c', 'security/vocabulary.c',
  dependencies: wire_needs,
  kwargs: layer_options,
)
wire_layer = declare_dependency(link_with: wire_library, dependencies: wire_needs)
