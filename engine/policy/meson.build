policy_library = static_library('policy',
  'accountant.c', 'amended_ads.c', 'bite.c', 'carving.c', 'cycle.c', 'fair_share.c',
  'group_rounds.c', 'groups.c', 'inserted.c', 'job_ad.c', 'knobs.c', 'limits.c', 'look_ahead.c',
  'offers.c',
  'program.c', 'projection.c', 'quotas.c', 'search.c', 'settings.c', 'significant.c',
  'slot_facts.c', 'turn.c', 'vocabulary.c',
  dependencies: [match_layer, config_layer],
  kwargs: layer_options,
)
policy_layer = declare_dependency(link_with: policy_library, dependencies: [match_layer, config_layer])
