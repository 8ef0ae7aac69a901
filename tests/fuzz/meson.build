# Each target replays its seeds and its past findings as a test. scripts/fuzz builds the same
# sources with libFuzzer.
fuzz_seeds = {
  'pipeline': meson.project_source_root() / 'corpus' / '*.paste',
  'patterns': meson.project_source_root() / 'corpus' / '*.rules',
}
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')

foreach target, seeds : fuzz_seeds
  sources = [target + '.c', 'checks.c']
  replay = executable('replay-' + target, sources, 'replay.c', dependencies: profmend_dependency)
  findings = meson.current_source_dir() / 'regressions' / target + '-*'
  test('replay-' + target, replay, args: [seeds, findings], suite: 'fuzz', timeout: 300)
  if has_libfuzzer
    executable(
      'fuzz-' + target,
      sources,
      link_args: '-fsanitize=fuzzer',
      dependencies: profmend_dependency,
    )
  endif
endforeach
