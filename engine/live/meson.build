live_layer = declare_dependency(dependencies: [wire_layer, usage_layer, snapshot_layer, diff_layer])
