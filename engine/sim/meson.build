sim_layer = declare_dependency(dependencies: [hosts_layer, submit_layer, usage_layer])
