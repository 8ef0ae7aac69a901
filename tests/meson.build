cmocka = dependency('cmocka', required: false, disabler: true)

subdir('unit')
subdir('mending')
subdir('cli')
subdir('outputs')
subdir('fuzz')
