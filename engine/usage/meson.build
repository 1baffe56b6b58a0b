usage_library = static_library('usage',
  'books.c', 'change.c', 'charges.c', 'figures.c', 'load.c', 'log_file.c', 'records.c', 'report.c',
  'save.c', 'survey.c', 'usage.c',
  dependencies: [policy_layer, ingest_layer],
  kwargs: layer_options,
)
usage_layer = declare_dependency(link_with: usage_library, dependencies: [policy_layer, ingest_layer])
