live_needs = [capture_layer, diff_layer, usage_layer, wire_layer]
live_library = static_library('live',
  'accounting.c', 'claims.c', 'collectors.c', 'handover.c', 'live.c', 'negotiate.c', 'offline.c',
  'pool.c', 'save.c', 'schedds.c', 'shadow.c', 'shadow_changes.c', 'shadow_jobs.c',
  'shadow_verdict.c', 'slot_sender.c', 'statistics.c', 'stock_cycle.c', 'tail.c',
  dependencies: live_needs,
  kwargs: layer_options,
)
live_layer = declare_dependency(link_with: live_library, dependencies: live_needs)
