/* Comarca's worlds inside your own program. docs/library.md is the manual.
 *
 * Positions are metres: x east, y up and z south. Text is UTF-8. Every function may be called from
 * any thread, and at the same time as any other but the `comarca_close` of the same world. */
#ifndef COMARCA_H
#define COMARCA_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(COMARCA_BUILDING_LIBRARY)
#define COMARCA_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define COMARCA_API __attribute__((visibility("default")))
#else
#define COMARCA_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct comarca_world comarca_world;

/* The status codes of the functions that return an int. */
enum {
  COMARCA_OK = 0,
  COMARCA_FAILED = 1,
  COMARCA_BAD_INPUT = 2,
  COMARCA_CANCELLED = 3,
  COMARCA_OUT_OF_MEMORY = 4
};

/* Such as "0.2.0". */
COMARCA_API const char* comarca_version(void);

/* The message of this thread's last failed call. It is valid until the thread's next failure. */
COMARCA_API const char* comarca_last_error(void);

/* Set `size` to `sizeof` the struct, and all that you do not need to 0. Later versions add members
 * at the end. */
typedef struct comarca_options {
  size_t size;
  const char* preset; /* the preset that the recipe overrides, as with --preset */
  const char* folder; /* the base of the recipe's relative paths; NULL for the current one */
  size_t memory;      /* the memory budget in bytes, not counting the results */
  int threads;        /* the most threads that work at once, including the callers' */
} comarca_options;

/* Reads a recipe. Nothing is generated until it is asked for. NULL on failure. */
COMARCA_API comarca_world* comarca_open(const char* recipe_json);
COMARCA_API comarca_world* comarca_open_with(const char* recipe_json,
                                             const comarca_options* options);

/* No other call on the world may be under way. NULL is ignored. */
COMARCA_API void comarca_close(comarca_world* world);

/* A further handle on a world, which every function takes in its place. Its calls have a priority,
 * a progress and a cancel of their own. Of calls that need land solved, those of the highest
 * priority go first; the world's own have 0. Close it like a world, in any order. NULL on failure.
 */
COMARCA_API comarca_world* comarca_open_request(const comarca_world* world, int priority);
COMARCA_API void comarca_set_priority(comarca_world* request, int priority);

/* Begins to solve a rectangle on a thread of its own, and returns at once. It counts as a call of
 * that handle until it is done, and closing the handle cancels it. */
COMARCA_API int comarca_prefetch(comarca_world* world, double x, double z, double width,
                                 double depth);

typedef struct comarca_rectangle {
  double x, z, width, depth;
} comarca_rectangle;

/* Gives the world a new recipe, and keeps all solved land that is the same in it. Outside the
 * `changed` rectangles, so is all else. Release them with `comarca_free`. Calls that are under way
 * finish on the old recipe, which also stays if this fails. */
COMARCA_API int comarca_set_recipe(comarca_world* world, const char* recipe_json,
                                   comarca_rectangle** changed, size_t* count);

/* Set `size` to `sizeof` the struct. */
typedef struct comarca_info {
  size_t size;
  double width, depth;           /* of the map, or of an endless world's regions */
  double height_min, height_max; /* edits may exceed this range */
  double sea_level;
  int endless;
  int layer_count;
  double spacing; /* of an export at the recipe's resolution */
  size_t cached;  /* the bytes of solved land that the world keeps */
} comarca_info;

COMARCA_API int comarca_get_info(const comarca_world* world, comarca_info* info);

enum {
  COMARCA_LAYERS,
  COMARCA_SPECIES,
  COMARCA_FIELDS,
  COMARCA_BIOMES,
  COMARCA_CROPS,
  COMARCA_SCATTER,
  COMARCA_MODELS
};

/* Entry `index` of one of those lists, valid until the world closes. NULL past the list's end. */
COMARCA_API const char* comarca_name(const comarca_world* world, int list, int index);

/* The next eight take `columns` by `rows` samples, `spacing` apart, with the north-west one at (x,
 * z). They fill their array row by row from the north. Grids of one spacing agree exactly where
 * they overlap. */

/* Altitudes. */
COMARCA_API int comarca_sample_heights(const comarca_world* world, double x, double z,
                                       double spacing, int columns, int rows, float* metres);

/* Altitudes for the distance. In an endless world they are an approximation, which needs no land
 * solved, and in which two grids may disagree. */
COMARCA_API int comarca_sample_horizon(const comarca_world* world, double x, double z,
                                       double spacing, int columns, int rows, float* metres);

/* The depth of the sea, lake or river. It is 0 or less on dry land. */
COMARCA_API int comarca_sample_water(const comarca_world* world, double x, double z, double spacing,
                                     int columns, int rows, float* metres);

/* For each sample, `layer_count` weights that sum to 255. */
COMARCA_API int comarca_sample_layers(const comarca_world* world, double x, double z,
                                      double spacing, int columns, int rows, uint8_t* weights);

/* One of COMARCA_FIELDS, with the same values as in its exported PNG. */
COMARCA_API int comarca_sample_field(const comarca_world* world, const char* name, double x,
                                     double z, double spacing, int columns, int rows,
                                     uint8_t* values);

typedef struct comarca_tree {
  double x, y, z;
  float width_scale, height_scale;
  float rotation;  /* degrees */
  int32_t species; /* in COMARCA_SPECIES */
} comarca_tree;

/* The trees between the samples, standing on their triangles. Of grids that share an edge, only one
 * has a tree that is on it. Release the array with `comarca_free`. */
COMARCA_API int comarca_sample_trees(const comarca_world* world, double x, double z, double spacing,
                                     int columns, int rows, comarca_tree** trees, size_t* count);

typedef struct comarca_object {
  double x, y, z;
  float height;   /* metres */
  float rotation; /* degrees, about `up` */
  float up[3];
  int32_t rule;  /* in COMARCA_SCATTER */
  int32_t model; /* in COMARCA_MODELS */
} comarca_object;

/* The scattered objects between the samples, likewise. */
COMARCA_API int comarca_sample_objects(const comarca_world* world, double x, double z,
                                       double spacing, int columns, int rows,
                                       comarca_object** objects, size_t* count);

/* One file of a kit. A picture is not encoded: it is `rows` rows of `columns` pixels, each of
 * `channels` bytes. For any other file those three are 0. A zero byte follows the data. */
typedef struct comarca_file {
  const char* name;
  const void* data;
  size_t size;
  int32_t columns, rows, channels;
} comarca_file;

enum {
  COMARCA_KIT_FULL,
  COMARCA_KIT_FAR,    /* no scatter or ground cover, and only the coarser meshes */
  COMARCA_KIT_HORIZON /* the ground and its water, as by `comarca_sample_horizon` */
};

/* The kit of a grid: its ground, water, buildings, rock, and the instances of trees and objects.
 * Release the array, with all that it points to, by one `comarca_free`. */
COMARCA_API int comarca_get_kit(const comarca_world* world, double x, double z, double spacing,
                                int columns, int rows, int detail, comarca_file** files,
                                size_t* count);

/* The textures and models that all kits of the recipe share, likewise. */
COMARCA_API int comarca_get_kit_assets(const comarca_world* world, comarca_file** files,
                                       size_t* count);

/* The text of a rectangle's features.json. Release it with `comarca_free`. */
COMARCA_API int comarca_get_features(const comarca_world* world, double x, double z, double width,
                                     double depth, char** json);

COMARCA_API void comarca_free(void* memory);

/* Roughly how far the world's oldest call has come, from 0 to 1; -1 if none is under way. If
 * `stage` is not NULL, it gets a few words for what that call is doing, cut to `capacity` bytes
 * including the terminator. */
COMARCA_API float comarca_progress(const comarca_world* world, char* stage, size_t capacity);

/* Makes the calls under way of a request, or of a world and all its requests, return
 * COMARCA_CANCELLED soon. Later ones work as usual. */
COMARCA_API void comarca_cancel(const comarca_world* world);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
