snapshot_library = static_library('snapshot',
  'configure.c', 'dumps.c', 'folder.c',
  'file_ads.c', 'jobs.c', 'ledger.c', 'priorities.c', 'queues.c', 'significance.c',
  'slots.c', 'snapshot.c', 'submitter_ads.c',
  dependencies: [policy_layer, ingest_layer],
  kwargs: layer_options,
)
snapshot_layer = declare_dependency(link_with: snapshot_library, dependencies: [policy_layer, ingest_layer])
