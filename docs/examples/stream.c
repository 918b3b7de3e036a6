/* Streams the chunks of an endless world round a traveller, as a game would.
 *
 *   cc stream.c $(pkg-config --cflags --libs comarca) -o stream && ./stream
 */
#include <comarca.h>
#include <stdio.h>
#include <stdlib.h>

enum { CELLS = 64, SAMPLES = CELLS + 1, REACH = 1, ACROSS = 2 * REACH + 1 };
static const double spacing = 4; /* metres */

typedef struct {
  int is_loaded, column, row;
  float heights[SAMPLES * SAMPLES]; /* neighbours share their edges */
  comarca_tree* trees;
  size_t tree_count;
} chunk;

/* A chunk's slot is its place modulo the width, so a new one takes that of one left behind. */
static chunk chunks[ACROSS][ACROSS];

static int slot(int index) { return (index % ACROSS + ACROSS) % ACROSS; }

/* A game would do this on a thread of its own. */
static int load(const comarca_world* world, int column, int row) {
  chunk* it = &chunks[slot(row)][slot(column)];
  if (it->is_loaded && it->column == column && it->row == row) return COMARCA_OK;
  comarca_free(it->trees);
  *it = (chunk){.column = column, .row = row};
  const double x = column * CELLS * spacing, z = row * CELLS * spacing;
  int status = comarca_sample_heights(world, x, z, spacing, SAMPLES, SAMPLES, it->heights);
  if (status == COMARCA_OK)
    status =
        comarca_sample_trees(world, x, z, spacing, SAMPLES, SAMPLES, &it->trees, &it->tree_count);
  it->is_loaded = status == COMARCA_OK;
  if (it->is_loaded)
    printf("chunk %d,%d: corner at %.2f m, %d trees\n", column, row, it->heights[0],
           (int)it->tree_count);
  return status;
}

int main(int argc, char** argv) {
  const int steps = argc > 1 ? atoi(argv[1]) : 4;
  const comarca_options options = {
      .size = sizeof options, .preset = "endless", .memory = 700 << 20};
  comarca_world* world = comarca_open_with("{\"version\": 2, \"seed\": 7}", &options);
  int status = world != NULL ? COMARCA_OK : COMARCA_FAILED;

  /* The traveller goes east, a chunk at each step. */
  for (int step = 0; step < steps && status == COMARCA_OK; ++step) {
    for (int i = 0; i < ACROSS * ACROSS && status == COMARCA_OK; ++i)
      status = load(world, step + i % ACROSS - REACH, i / ACROSS - REACH);
  }

  if (status != COMARCA_OK) fprintf(stderr, "%s\n", comarca_last_error());
  for (int i = 0; i < ACROSS * ACROSS; ++i) comarca_free(chunks[i / ACROSS][i % ACROSS].trees);
  comarca_close(world);
  return status;
}
