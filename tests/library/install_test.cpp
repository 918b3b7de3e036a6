#include <fmt/format.h>
#include "support/helpers.h"

namespace comarca {

namespace {

using testing::HasSubstr;

const fs::path build_folder = fs::path(COMARCA_PROGRAM).parent_path();

TEST(InstalledLibrary, ExportsOnlyItsOwnSymbolsAndNeedsNoOpenGl) {
  const std::string library = (build_folder / "libcomarca.so").string();
  const Scratch folder;
  EXPECT_EQ(
      shell(folder, fmt::format("nm -D --defined-only '{}' | grep -v ' comarca_'", library)).out,
      "");
  EXPECT_THAT(shell(folder, fmt::format("ldd '{}'", library)).out,
              testing::AllOf(HasSubstr("libtbb"),
                             testing::Not(testing::ContainsRegex("libE?GL|glfw|libX11"))));
}

TEST(InstalledLibrary, LoadsGdalOnlyForAnImportAndLeavesTheHostsSettingsAlone) {
  const Scratch folder;
  write_file(folder / "host.py", R"script(
import ctypes, sys
comarca, tiff = ctypes.CDLL(sys.argv[1]), ctypes.CDLL("libtiff.so.6")
def load(file):
    recipe = '{"version": 2, "import": {"file": "%s"}}' % file
    assert comarca.comarca_open(recipe.encode())
    return "libgdal" in open("/proc/self/maps").read()
comarca.comarca_open.restype = ctypes.c_void_p
handler = ctypes.CFUNCTYPE(None)(lambda: None)
setters = tiff.TIFFSetErrorHandler, tiff.TIFFSetWarningHandler
for setter in setters:
    setter.restype = ctypes.c_void_p
    setter(handler)
assert not load("height.png") and load("height.tif")
assert all(setter(None) == ctypes.cast(handler, ctypes.c_void_p).value for setter in setters)
gdal = ctypes.CDLL(next(line.split()[-1] for line in open("/proc/self/maps") if "/libgdal" in line))
assert gdal.GDALGetDriverCount() == 0
assert not gdal.CPLGetConfigOption(b"CPL_VSIL_CURL_ALLOWED_FILENAME", None)
)script");
  const Outcome outcome =
      shell(folder, fmt::format("comarca export --preset classic --only height,geotiff -o . && "
                                "/usr/bin/python3 host.py '{}'",
                                (build_folder / "libcomarca.so").string()));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(InstalledLibrary, RunsTheExamplesThroughPkgConfigCMakeAndCtypes) {
  const Scratch folder;
  write_file(folder / "game/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.21)
project(game C)
find_package(comarca 0.2 REQUIRED)
add_executable(game ../usr/share/doc/comarca/docs/examples/stream.c)
target_link_libraries(game comarca::comarca))");
  const Outcome built = shell(
      folder,
      fmt::format(
          R"(cmake --install '{}' --prefix usr && cp usr/share/doc/comarca/docs/examples/* . &&
      cc -std=c99 -Wall -Wextra -Wpedantic -Werror stream.c $(PKG_CONFIG_PATH=usr/lib/pkgconfig pkg-config --cflags --libs comarca) -o stream &&
      cmake -S game -B game -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr" && cmake --build game && game/game 0)",
          build_folder.string()));
  ASSERT_EQ(built.status, 0) << built.out << built.err;

  // The example allows the world 700 MiB. Python measures its peak in KiB.
  write_file(folder / "peak.py", R"(import resource, subprocess, sys
subprocess.run(['./stream', '10'], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr))");
  const Outcome streamed = shell(folder, "LD_LIBRARY_PATH=usr/lib /usr/bin/python3 peak.py");
  ASSERT_EQ(streamed.status, 0) << streamed.err;
  EXPECT_EQ(std::ranges::count(streamed.out, '\n'), 9 + 9 * 3);
  EXPECT_LT(std::stol(streamed.err), 700 * 1024);

  const World world =
      generate(recipe_of("default", {"seed=7", "map.resolution=257"}), Effort::bare);
  EXPECT_THAT(
      shell(folder, "LD_LIBRARY_PATH=usr/lib /usr/bin/python3 heights.py").out,
      HasSubstr(fmt::format("highest {:.2f} m", std::ranges::max(world.patch.ground->height))));
}

}  // namespace

}  // namespace comarca
