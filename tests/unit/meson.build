unit_arguments = [
  '-DCORPUS_FOLDER="@0@"'.format(meson.project_source_root() / 'corpus'),
  # cmocka gives every test a state that these do not use.
  '-Wno-unused-parameter',
]
wrapped = ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free']

foreach name : [
  'allocation', 'api', 'decoding', 'figures', 'pathological', 'rules', 'scan', 'symbols',
]
  program = executable(
    'test-' + name,
    name + '.c',
    'support.c',
    c_args: unit_arguments,
    link_args: name == 'allocation' ? wrapped : [],
    dependencies: [internal_dependency, cmocka],
  )
  test(name, program, suite: 'unit', timeout: 300)
endforeach
