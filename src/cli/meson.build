# The command sees the library through its public header alone. Each file uses only those above it.
batch_sources = files(
  '../batch/blob.c', '../batch/message.c', '../batch/tally.c', '../batch/job.c',
  '../batch/document.c', '../batch/members.c', '../batch/jsonl.c',
  '../batch/names.c', '../batch/compression.c',
  '../batch/outfile.c', '../batch/outdir.c', '../batch/overlap.c',
  '../batch/progress.c', '../batch/destination.c',
  '../batch/reader.c', '../batch/chunks.c', '../batch/feed.c',
  '../batch/pool.c', '../batch/run.c',
)
command_sources = batch_sources + files('arguments.c', 'help.c', 'main.c')
command_dependencies = [profmend_dependency, dependency('libarchive'), dependency('threads')]

install_man('../../docs/profmend.1')
install_data(
  'completion.bash',
  rename: 'profmend',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
install_data(
  'completion.zsh',
  rename: '_profmend',
  install_dir: get_option('datadir') / 'zsh' / 'site-functions',
)
