explain_library = static_library('explain',
  'hosts.c', 'pool_view.c', 'queue.c', 'trial.c',
  dependencies: snapshot_layer,
  kwargs: layer_options,
)
explain_layer = declare_dependency(link_with: explain_library, dependencies: snapshot_layer)
