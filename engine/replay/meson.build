replay_layer = declare_dependency(dependencies: [sim_layer])
