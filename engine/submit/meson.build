submit_layer = declare_dependency(dependencies: [snapshot_layer])
