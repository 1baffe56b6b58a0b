config_data = []
foreach name : ['defaults', 'templates']
  config_data += custom_target(name,
    input: ['data/to-c-string.sed', 'data' / name + '.txt'],
    output: name + '.inc',
    command: [find_program('sed'), '-f', '@INPUT0@', '@INPUT1@'],
    capture: true,
  )
endforeach

config_needs = [classad_layer, dependency('libpcre2-8')]
config_library = static_library('config',
  'addresses.c', 'built_in.c', 'command.c', 'conditions.c', 'config.c', 'daemon_files.c',
  'expand.c', 'functions.c', 'getters.c', 'host.c', 'lines.c', 'macro.c', 'numbers.c', 'paths.c',
  'reader.c', 'sources.c', 'store.c',
  config_data,
  dependencies: config_needs,
  kwargs: layer_options,
)
config_layer = declare_dependency(link_with: config_library, dependencies: config_needs)
