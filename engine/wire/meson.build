wire_layer = declare_dependency(dependencies: [classad_layer, config_layer])
