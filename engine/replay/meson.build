replay_library = static_library('replay',
  'comparison.c', 'metrics.c', 'periods.c', 'recording.c', 'run.c', 'totals.c', 'validation.c',
  'waits.c',
  dependencies: [sim_layer, snapshot_layer],
  kwargs: layer_options,
)
replay_layer = declare_dependency(link_with: replay_library, dependencies: [sim_layer, snapshot_layer])
