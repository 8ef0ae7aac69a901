records_sources = files(
  'callgrind.c', 'comparison.c', 'csv.c', 'graph.c', 'html.c', 'json.c', 'page.c',
)
