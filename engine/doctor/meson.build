doctor_library = static_library('doctor',
  'autoclusters.c', 'checks.c', 'claims.c', 'draft.c', 'exam.c', 'hopeless.c', 'leftovers.c',
  'spelling.c', 'start.c', 'startd_knobs.c', 'stranded.c', 'unchecked.c', 'weights.c',
  dependencies: explain_layer,
  kwargs: layer_options,
)
doctor_layer = declare_dependency(link_with: doctor_library, dependencies: explain_layer)
