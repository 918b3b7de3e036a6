// What each command does once its flags are parsed.
#pragma once

#include "export/export.h"
#include "io/recipe/input_files.h"

namespace comarca {

/// The flags, common to all commands, that select and modify the recipe.
struct RecipeFlags {
  std::string file;
  std::string preset = "default";
  std::vector<std::string> imports;
  fs::path look;
  std::optional<std::string> seed;
  std::optional<std::string> resolution;
  std::vector<std::string> settings;
};

/// Builds the recipe by applying, in this order: the preset, the file, the import, the look, the
/// settings, seed and resolution. The caller must still `prepare` it.
Recipe recipe_from(const RecipeFlags& flags);

/// The flags of `comarca seeds`.
struct SeedsFlags {
  fs::path output;
  int count = 16;                  ///< seeds on the contact sheet
  int search = 0;                  ///< seeds to scan, or 0 for the default
  std::vector<std::string> where;  ///< conditions, as `parse_conditions` takes them
};

/// The flags of `comarca map`.
struct MapFlags {
  fs::path output;
  int size = usual_map_pixels;  ///< pixels along the longer side
  std::optional<Box> window;
};

/// Prints each note as a line on standard error.
void tell(const std::vector<std::string>& notes);
/// Writes to standard output and flushes it. Throws if that fails.
void print_now(std::string_view text);

/// Throws unless `file` ends in .png and can be written.
void check_png_output(const fs::path& file);

void run_map(const Recipe& recipe, const MapFlags& flags, const InputFiles& inputs, Job& job);
void run_export(const Recipe& recipe, ExportRequest request, const fs::path& recipe_file, Job& job);
void run_seeds(const Recipe& recipe, const SeedsFlags& flags, const InputFiles& inputs, Job& job);
/// Prints the recipe as JSON or, if `pack` is given, copies it and its files into that folder.
void run_recipe(Recipe recipe, const fs::path& recipe_file, bool upgrading, const fs::path& pack);
/// Writes the recipe's look as a file.
void run_save_look(const Recipe& recipe, const fs::path& file, const InputFiles& inputs);
/// Prints the tile map as text.
void run_print(const Recipe& recipe, bool ascii, Job& job);

}  // namespace comarca
