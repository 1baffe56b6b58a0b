tests_include = include_directories('.')

subdir('base')
subdir('classad')
subdir('config')
subdir('ingest')
subdir('match')
subdir('policy')
subdir('cli')
