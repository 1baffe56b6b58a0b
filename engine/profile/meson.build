profile_library = static_library('profile', 'profiler.c',
  dependencies: snapshot_layer,
  kwargs: layer_options,
)
profile_layer = declare_dependency(link_with: profile_library, dependencies: snapshot_layer)
