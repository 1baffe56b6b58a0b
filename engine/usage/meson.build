usage_layer = declare_dependency(dependencies: [policy_layer])
