capture_library = static_library('capture',
  'anonymize.c', 'attributes.c', 'capture.c', 'knobs.c', 'live_pool.c', 'pseudonyms.c', 'secrets.c',
  'staging.c', 'tool.c',
  dependencies: snapshot_layer,
  kwargs: layer_options,
)
capture_layer = declare_dependency(link_with: capture_library, dependencies: snapshot_layer)
