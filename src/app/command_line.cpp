#include "app/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <sstream>

#include "app/commands.h"
#include "app/process.h"
#include "app/render_command.h"
#include "app/viewer.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/recipe/recipe_file.h"
#include "recipe/reference.h"

// Last, since on Windows it can define the macros `near` and `far`, which our headers use as names.
#include <CLI/CLI.hpp>

namespace comarca {
namespace {

Job interruptible;  // global, since a signal handler can reach nothing else

/// Makes Ctrl-C cancel the job, which removes its temporary files. A second one exits at once.
void cancel_on_signals() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int received) {
      interruptible.cancel();
      std::signal(received, SIG_DFL);
    });
  }
}

/// Parses numbers with `separator` between them, as in 1280x720. `form` is for the error message.
template <class Vector>
Vector parse_numbers(const std::string& flag, const std::string& text, char separator,
                     const char* form) {
  std::istringstream stream(text);
  Vector values{};
  char between = separator;
  for (int i = 0; i < Vector::length() && between == separator; ++i) {
    if (i > 0) stream >> between;
    stream >> values[i];
  }
  if (stream.fail() || between != separator || !stream.eof()) {
    throw InputError(fmt::format("{} wants {}, not '{}'", flag, form, text));
  }
  return values;
}

/// Adds an option that takes a fixed count of numbers, and passes them to `store` as a `Vector`.
template <class Vector, class Store>
CLI::Option* add_numbers(CLI::App* command, const std::string& flag, char separator,
                         const char* form, const std::string& help, Store store) {
  const auto parse = [=](const std::string& text) {
    store(parse_numbers<Vector>(flag, text, separator, form));
  };
  return command->add_option_function<std::string>(flag, parse, help)->type_name(form);
}

CLI::Option* add_path(CLI::App* command, const std::string& flag, fs::path& path, const char* form,
                      const char* help) {
  const auto parse = [&path, flag](const std::string& text) {
    if (text.empty()) throw InputError(flag + " is empty. For the current folder, give a dot");
    path = path_from_utf8(text);
  };
  return command->add_option_function<std::string>(flag, parse, help)->type_name(form);
}

void add_output(CLI::App* command, fs::path& path, const char* form, const char* help) {
  add_path(command, "-o,--output", path, form, help)->required();
}

void add_window(CLI::App* command, const std::string& help, std::optional<Box>& window) {
  add_numbers<glm::dvec4>(command, "--window", ',', "X,Z,WIDTH,DEPTH", help,
                          [&window](glm::dvec4 v) {
                            window = Box{{v.x, v.y}, {v.x + v.z, v.y + v.w}};
                          });
}

/// Adds an option that takes one of `names`, and stores its index in `value`.
template <class Value>
void add_choice(CLI::App* command, const std::string& flag, Value& value,
                const std::vector<std::string>& names, const std::string& help) {
  const auto parse = [&value, flag, names](const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) reject_name(flag, name, names);
    value = Value(found - names.begin());
  };
  command->add_option_function<std::string>(flag, parse, help)
      ->type_name(fmt::format("{}", fmt::join(names, "|")));
}

/// Declares the commands and options to CLI11, and holds their parsed values.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "comarca " COMARCA_VERSION);
    app_.footer(
        "With no command, the viewer opens. `comarca COMMAND --help` lists a command's options.");
    app_.require_subcommand(0, 1);
    app_.allow_windows_style_options(false);  // a path may begin with a slash
    add_export();
    add_render();
    add_map();
    add_seeds();
    print_ = app_.add_subcommand("print", "Print the tile map");
    print_->add_flag("--ascii", ascii_, "Use . T C # ~ H = for the emoji");
    recipe_ = app_.add_subcommand("recipe", "Print the full recipe as JSON");
    recipe_->add_flag("--upgrade", upgrade_,
                      "Give it the newest methods, and say what will differ");
    add_path(recipe_, "--pack", pack_, "DIR",
             "Write it into a folder, with every file that it names");
    add_path(recipe_, "--save-look", look_, "FILE.json",
             "Write its layers, species, models and scatter, for --dress")
        ->excludes("--pack");
    keys_ = app_.add_subcommand("keys", "Print every recipe key with its limits, as Markdown");
    for (CLI::App* command : {&app_, export_, render_, map_, seeds_, print_, recipe_})
      add_common(command);
  }

  int run(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& done) {
      return app_.exit(done);
    } catch (const CLI::ParseError& error) {
      reject_unknown_words();
      throw InputError(fmt::format("{}. See `comarca --help`", error.what()));
    }
    reject_unknown_words();
    use_simd(simd_);
    with_threads(threads_, [&] { dispatch(); });
    print_now("");
    return 0;
  }

 private:
  /// Adds the options that every command has.
  void add_common(CLI::App* command) {
    command->allow_extras();  // reported by `reject_unknown_words`, with the nearest valid name
    command->add_option("RECIPE", recipe_flags_.file,
                        "A recipe file, or a heightmap PNG that Comarca exported");
    command
        ->add_option("--preset", recipe_flags_.preset,
                     "Start from a built-in recipe; NAME@1 is the one that version 1 had")
        ->type_name(fmt::format("{}", fmt::join(preset_names(), "|")));
    const auto add_optional = [&](const char* flag, std::optional<std::string>& value,
                                  const char* type, const char* help) {
      command
          ->add_option_function<std::string>(
              flag, [&value](const std::string& text) { value = text; }, help)
          ->type_name(type);
    };
    add_optional("--seed", recipe_flags_.seed, "N", "Any signed 64-bit integer");
    add_optional("--resolution", recipe_flags_.resolution, "N", "Samples along the longer side");
    add_repeated(command, "--import", recipe_flags_.imports, "FILE",
                 "Take base heights from a file; repeat it for tiles that adjoin");
    add_path(command, "--dress", recipe_flags_.look, "FILE.json",
             "Take the layers, species, models and scatter of a look, or of another recipe");
    add_repeated(command, "--set", recipe_flags_.settings, "KEY=VALUE",
                 "Override a key of the recipe; `comarca keys` lists them");
    command->add_option("--threads", threads_, "Use at most this many; never changes the result")
        ->check(CLI::Range(1, 1024));
    command->add_option("--simd", simd_, "Never changes the result")
        ->type_name("auto|scalar|sse4|avx2|avx512|neon");
    command->add_flag("--timings", timings_, "Print milliseconds by stage as JSON");
  }

  /// Adds a repeatable option whose values stay whole. CLI11 would split them at commas and
  /// brackets.
  static void add_repeated(CLI::App* command, const char* flag, std::vector<std::string>& values,
                           const char* type, const char* help) {
    command
        ->add_option_function<std::string>(
            flag, [&values](const std::string& text) { values.push_back(text); }, help)
        ->type_name(type)
        ->trigger_on_parse();
  }

  void add_export() {
    ExportRequest& request = export_request_;
    export_ = app_.add_subcommand("export", "Write the world as files for an engine");
    add_output(export_, request.folder, "DIR", "The folder to write to");
    add_choice(export_, "--for", request.target, target_names, "The engine");
    export_
        ->add_option("--only", request.only,
                     "Write just these parts, such as height,layers,trees; or all")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("PARTS");
    add_window(export_, "Export this rectangle, in metres", request.window);
    CLI::Option* tiles = add_numbers<glm::ivec2>(export_, "--tiles", 'x', "COLSxROWS",
                                                 "Cut the export into tiles that share their edges",
                                                 [&request](glm::ivec2 v) { request.tiles = v; });
    add_numbers<glm::ivec2>(export_, "--tile", ',', "COL,ROW",
                            "Write only this tile, counting from 0,0",
                            [&request](glm::ivec2 v) { request.tile = v; })
        ->needs(tiles);
    export_->add_flag("--live", request.is_live,
                      "With --for godot: make the land round the camera as the game runs");
    export_->add_option("--bits", request.height_bits, "The depth of height.png")
        ->check(CLI::IsMember({8, 16}));
    add_choice(export_, "--green", request.green_down, {"up", "down"},
               "The normal map's convention: OpenGL's or DirectX's");
    export_
        ->add_option("--mesh-error", request.mesh_error,
                     "Metres that a mesh may stray from the heights (0.5)")
        ->check(CLI::Range(0.0, 1000.0));
  }

  void add_render() {
    RenderFlags& flags = render_flags_;
    render_ = app_.add_subcommand("render", "Draw a picture; needs OpenGL but no display");
    add_output(render_, flags.output, "FILE.png", "The picture");
    add_numbers<glm::ivec2>(render_, "--size", 'x', "WxH", "In pixels (1280x720)",
                            [&flags](glm::ivec2 v) { flags.size = v; });
    render_
        ->add_option("--view", flags.view,
                     "Where the camera stands: one of these, or a bookmark of the recipe")
        ->type_name(fmt::format("{}|NAME", fmt::join(viewpoint_names, "|")));
    render_
        ->add_option("--orbit", flags.orbit,
                     "Write N frames once round the view, as FILE_0000.png and on")
        ->type_name("N")
        ->check(CLI::Range(1, 10000));
    add_numbers<glm::dvec3>(render_, "--at", ',', "X,Z,DISTANCE",
                            "Look at this place, from this many metres away",
                            [&flags](glm::dvec3 v) { flags.at = v; });
    add_repeated(render_, "--look", flags.look, "KEY=VALUE",
                 "Set the view's mode, hour, sun_turn, haze, mist, clouds, wind, surroundings, "
                 "exposure, quality or time");
  }

  void add_map() {
    map_ = app_.add_subcommand("map", "Draw a labelled map; needs no OpenGL");
    add_output(map_, map_flags_.output, "FILE.png|FILE.svg", "The map");
    map_->add_option("--size", map_flags_.size, "Pixels along the longer side (2048)")
        ->check(CLI::Range(256, 8192));
    add_window(map_, "Show this rectangle, in metres", map_flags_.window);
  }

  void add_seeds() {
    SeedsFlags& flags = seeds_flags_;
    seeds_ = app_.add_subcommand("seeds", "Make a contact sheet of seeds, and print their figures");
    add_output(seeds_, flags.output, "FILE.png", "The contact sheet");
    seeds_->add_option("--count", flags.count, "Seeds on the sheet (16)")
        ->check(CLI::Range(1, 1024));
    seeds_->add_option("--search", flags.search, "Seeds to scan, from the recipe's own (200)")
        ->check(CLI::Range(1, 1000000));
    seeds_
        ->add_option("--where", flags.where,
                     "A condition, such as 'castles>=3', 'land>60%' or 'north.peak>500'")
        ->type_name("CONDITION");
  }

  /// Throws an InputError for an unknown command or option, suggesting the nearest valid one.
  void reject_unknown_words() const {
    const CLI::App* command =
        app_.get_subcommands().empty() ? &app_ : app_.get_subcommands().front();
    const std::string& word = recipe_flags_.file;
    if (command == &app_ && !word.empty() && !fs::exists(path_from_utf8(word)) &&
        !path_from_utf8(word).has_extension()) {
      reject_name("the command", word,
                  {"export", "render", "map", "seeds", "print", "recipe", "keys"});
    }
    for (const std::string& extra : app_.remaining(true)) {
      if (!extra.starts_with('-'))
        throw InputError(fmt::format("'{}' is one argument too many", extra));
      std::vector<std::string> flags;
      for (const CLI::Option* option : command->get_options()) flags.push_back(option->get_name());
      const std::string flag = extra.substr(0, extra.find('='));
      throw InputError(fmt::format("unknown option '{}'.{}", flag, suggestion(flag, flags)));
    }
  }

  void dispatch() {
    const auto start = std::chrono::steady_clock::now();
    if (app_.get_subcommands().empty() && !timings_) leave_own_console();
    Recipe recipe = recipe_from(recipe_flags_);
    Job& job = interruptible;
    const fs::path file = path_from_utf8(recipe_flags_.file);
    if (app_.get_subcommands().empty()) return run_viewer(recipe, file, timings_);
    prepare(recipe);
    cancel_on_signals();
    const InputFiles inputs(recipe, file);
    if (*export_) run_export(recipe, export_request_, file, job);
    if (*render_) run_render(recipe, render_flags_, inputs, job);
    if (*map_) run_map(recipe, map_flags_, inputs, job);
    if (*seeds_) run_seeds(recipe, seeds_flags_, inputs, job);
    if (*print_) run_print(recipe, ascii_, job);
    if (*recipe_)
      look_.empty() ? run_recipe(recipe, file, upgrade_, pack_)
                    : run_save_look(recipe, look_, inputs);
    if (*keys_) fmt::print("{}", parameter_reference());
    if (timings_) fmt::print("{}\n", timings_json(job.timings(), milliseconds_since(start)));
  }

  CLI::App app_{"Comarca grows a landscape from one seed, ready for a game engine.", "comarca"};
  CLI::App* export_ = nullptr;
  CLI::App* render_ = nullptr;
  CLI::App* map_ = nullptr;
  CLI::App* seeds_ = nullptr;
  CLI::App* print_ = nullptr;
  CLI::App* recipe_ = nullptr;
  CLI::App* keys_ = nullptr;
  RecipeFlags recipe_flags_;
  ExportRequest export_request_;
  RenderFlags render_flags_;
  MapFlags map_flags_;
  SeedsFlags seeds_flags_;
  fs::path pack_;
  fs::path look_;
  std::string simd_ = "auto";
  int threads_ = 0;
  bool timings_ = false;
  bool ascii_ = false;
  bool upgrade_ = false;
};

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  prepare_output();
  silence_libtiff();
  reuse_freed_memory();
  const auto fail = [](int status, const std::string& message) {
    show_unprintable_error(message);
    tell({"comarca: " + message});
    return status;
  };
  try {
    return CommandLine().run(argc, argv);
  } catch (const InputError& error) {
    return fail(2, error.what());
  } catch (const std::bad_alloc&) {
    return fail(1, "there is not enough memory");
  } catch (const std::exception& error) {
    return fail(1, error.what());
  }
}

}  // namespace comarca
