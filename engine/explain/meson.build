explain_library = static_library('explain',
  'case.c', 'clauses.c', 'cures.c', 'evidence.c', 'hosts.c', 'newcomer.c', 'pool_view.c',
  'queue.c', 'remedies.c', 'summary.c', 'trial.c', 'variant.c',
  dependencies: snapshot_layer,
  kwargs: layer_options,
)
explain_layer = declare_dependency(link_with: explain_library, dependencies: snapshot_layer)
