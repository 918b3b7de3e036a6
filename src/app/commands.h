// What each command does once its flags are parsed.
#pragma once

#include "export/export.h"
#include "io/recipe/input_files.h"

namespace comarca {

/// The flags that every command has for saying which world it means.
struct RecipeFlags {
  std::string file;
  std::string preset = "default";
  std::vector<std::string> imports;
  std::optional<std::string> seed;
  std::optional<std::string> resolution;
  std::vector<std::string> settings;
};

/// Applies, in this order: the preset, the file, the import, the settings, seed and resolution. The
/// result is not yet prepared.
Recipe recipe_from(const RecipeFlags& flags);

struct SeedsFlags {
  fs::path output;
  int count = 16;
  int search = 0;
  std::vector<std::string> where;
};

struct MapFlags {
  fs::path output;
  int size = usual_map_pixels;  ///< pixels along the longer side
  std::optional<Box> window;
};

/// Prints them on standard error.
void tell(const std::vector<std::string>& notes);
/// Writes to standard output at once, and throws if that fails.
void print_now(std::string_view text);

void check_png_output(const fs::path& file);

void run_map(const Recipe& recipe, const MapFlags& flags, const InputFiles& inputs, Job& job);
void run_export(const Recipe& recipe, ExportRequest request, const fs::path& recipe_file, Job& job);
void run_seeds(const Recipe& recipe, const SeedsFlags& flags, const InputFiles& inputs, Job& job);
/// Prints the recipe or, with a `pack` folder, packs it there.
void run_recipe(Recipe recipe, const fs::path& recipe_file, bool upgrading, const fs::path& pack);
void run_print(const Recipe& recipe, bool ascii, Job& job);

}  // namespace comarca
