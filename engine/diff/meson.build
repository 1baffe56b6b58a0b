diff_library = static_library('diff', 'compare.c', 'decisions.c', 'log_line.c', 'match_log.c', 'replay.c',
  dependencies: snapshot_layer,
  kwargs: layer_options,
)
diff_layer = declare_dependency(link_with: diff_library, dependencies: snapshot_layer)
