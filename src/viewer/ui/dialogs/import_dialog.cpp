#include "viewer/ui/dialogs/import_dialog.h"

#include <fmt/format.h>
#include "core/base/error.h"
#include "io/gis/climates.h"
#include "io/gis/heightmap.h"
#include "io/gis/import.h"
#include "viewer/ui/widgets/imgui_compat.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

namespace {

constexpr int preview_side = 640;  // samples

/// Paints a hillshade, lit from the north-west and paler with height.
Picture hillshade_of(const Heightmap& map) {
  constexpr float usual_relief = 0.15F;  // of the width, where the file does not say
  const Grid<float>& shares = map.shares;
  const double relief = map.metres ? map.metres->high - map.metres->low : 0;
  const double spacing = relief > 0 && map.cell.x > 0
                             ? map.cell.x / relief / 1.5
                             : 1.0 / std::max(shares.cols(), shares.rows()) / usual_relief;
  const float sea = map.has_sea && map.metres ? float(-map.metres->low / relief) : -1;
  return make_grid(shares.cols(), shares.rows(), [&](int col, int row) {
    const float light = saturate(
        glm::dot(normal_of(gradient_at(shares, col, row, spacing)), glm::vec3(-0.5F, 0.7F, -0.5F)));
    const bool is_lake =
        map.water.lake_level.contains(col, row) && map.water.lake_level(col, row) >= 0;
    if (is_lake || shares(col, row) < sea) return to_pixel({0.06F, 0.16F, 0.3F}, 1);
    return to_pixel(
        blend(glm::vec3(0.25F, 0.36F, 0.2F), glm::vec3(0.95F, 0.88F, 0.8F), shares(col, row)) *
            (0.04F + 1.3F * light * light),
        1);
  });
}

ImportParams uncropped(ImportParams import) {
  import.crop_x = import.crop_z = {0, 1};
  import.reduce = 1;
  import.keep_shape = false;
  import.climate = ImportClimate::automatic;
  return import;
}

std::string size_in_words(const Mosaic& mosaic) {
  const glm::ivec2 size = mosaic.size();
  const glm::dvec2 cell = mosaic.cell();
  const glm::dvec2 extent = glm::dvec2(size - 1) * cell / 1000.0;
  return fmt::format("{} x {} samples", size.x, size.y) +
         (extent.x > 0
              ? fmt::format(", {:.3g} m apart: {:.4g} by {:.4g} km", cell.x, extent.x, extent.y)
              : ". The file gives no size in metres");
}

}  // namespace

void ImportDialog::show(const Recipe& recipe, ImportParams import) {
  close();
  open_ = true;
  recipe_ = recipe;
  recipe_.map.endless = false;
  import_ = std::move(import);
  previewed_ = measured_ = 0;
  preview_.reset();
}

void ImportDialog::close() {
  open_ = importing_ = false;
  reader_.cancel();
}

/// Reads the files in the background, and measures the crop once they are read.
void ImportDialog::refresh() {
  if (std::exchange(measured_, key_of(import_)) == key_of(import_)) return;
  problem_ = size_text_ = "";
  try {
    check_limits(as_group(describe(import_)), "import");
  } catch (const InputError& error) {
    problem_ = error.what();
    return;
  }
  ImportParams whole = uncropped(import_);
  if (std::exchange(previewed_, key_of(whole)) != key_of(whole)) {
    read_error_.clear();
    reader_.submit([this, whole](Job& /*job*/) mutable {
      const Mosaic mosaic(whole);
      const glm::ivec2 size = mosaic.whole_size();
      whole.reduce =
          std::clamp(std::max(size.x, size.y) / preview_side, 1, std::min(size.x, size.y) / 2);
      const Heightmap map = read_heightmap(mosaic.framed_by(whole));
      check_importable(map, whole.file.path);
      previews_.post({mosaic, hillshade_of(map), map.metres, map.notes});
    });
  }
  if (!preview_) return;
  const auto longest = [&] {
    const glm::ivec2 size = preview_->mosaic.framed_by(import_).size();
    return std::max(size.x, size.y);
  };
  while (longest() > longest_import) ++import_.reduce;
  const Mosaic framed = preview_->mosaic.framed_by(import_);
  size_text_ = size_in_words(framed);
  latitude_ = framed.latitude();
}

void ImportDialog::draw_picture() {
  const glm::vec2 room(em(29));
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  ImGui::InvisibleButton("##hillshade", im(room));
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(im(corner), im(corner + room), IM_COL32(0, 0, 0, 90));
  if (!preview_) return;
  probe::mark("hillshade");
  const glm::vec2 size = fitted(texture_, room);
  const glm::vec2 low = corner + (room - size) / 2.0F;
  const glm::dvec2 pointer = glm::clamp((vec(ImGui::GetMousePos()) - low) / size, 0.0F, 1.0F);
  if (ImGui::IsItemActivated()) drag_start_ = pointer;
  if (ImGui::IsItemActive()) {
    const bool is_click = glm::distance(pointer, drag_start_) < 0.02;
    const glm::dvec2 from =
        is_click ? glm::dvec2(0) : glm::round(glm::min(pointer, drag_start_) * 1000.0) / 1000.0;
    const glm::dvec2 to =
        is_click ? glm::dvec2(1) : glm::round(glm::max(pointer, drag_start_) * 1000.0) / 1000.0;
    import_.crop_x = {from.x, to.x};
    import_.crop_z = {from.y, to.y};
  }
  const glm::vec2 from(import_.crop_x.low, import_.crop_z.low);
  const glm::vec2 to(import_.crop_x.high, import_.crop_z.high);
  list->AddImage(texture_id(texture_), im(low), im(low + size), {0, 0}, {1, 1},
                 IM_COL32(110, 110, 110, 255));
  list->AddImage(texture_id(texture_), im(low + from * size), im(low + to * size), im(from),
                 im(to));
  list->AddRect(im(low + from * size), im(low + to * size), ImGui::GetColorU32(accent_colour));
}

/// One button for each climate. Until one is pressed, that of the latitude is lit.
void ImportDialog::draw_climates() {
  constexpr int in_a_row = 3;
  const bool goes_by_latitude = latitude_ && preview_ && preview_->metres && import_.bed_depth > 0;
  const bool is_chosen = import_.climate != ImportClimate::automatic;
  const ImportClimate lit =
      is_chosen || !goes_by_latitude ? import_.climate : climate_at(*latitude_);
  text(is_chosen || !goes_by_latitude
           ? "Climate"
           : fmt::format("Climate, guessed from its latitude of {:.0f}°", *latitude_));
  const float width = share_of_row(in_a_row);
  for (int i = 1; i <= int(ImportClimate::tundra); ++i) {
    if ((i - 1) % in_a_row > 0) ImGui::SameLine();
    if (toggle_button(name_of(ImportClimate(i)), lit == ImportClimate(i), width))
      import_.climate = ImportClimate(i);
  }
}

void ImportDialog::draw_choices() {
  const std::string extension = extension_of(import_.file.path);
  std::vector<std::string_view> keys{"values", "first_row"};
  if (extension.starts_with(".r") || extension == ".bin" || extension == ".f32")
    keys.insert(keys.end(), {"raw_width", "raw_type", "byte_order"});
  if (extension == ".exr" || extension.starts_with(".tif") || extension == ".vrt" ||
      extension == ".bil")
    keys.emplace_back("channel");
  keys.insert(keys.end(), {"cell_size", "reduce", "no_data"});
  keys.emplace_back(preview_ && preview_->metres ? "keep_shape" : "smoothing");
  const Params params = describe(import_);
  for (const std::string_view key : keys)
    ParamEditor().edit(*std::ranges::find(params, key, &Param::key), join_key("import", key),
                       nullptr);
  draw_climates();

  ImGui::Separator();
  wrapped_text(size_text_);
  probe::state("import size", size_text_);
  if (preview_) {
    wrapped_text(
        preview_->metres
            ? fmt::format("With beds under its water, it runs from about {:.0f} to {:.0f} m",
                          preview_->metres->low, preview_->metres->high)
            : fmt::format("Black to white will be the map's relief, {:.0f} m", recipe_.map.relief));
    for (const std::string& note : preview_->notes) wrapped_text(note);
  }
  const std::string& error = problem_.empty() ? read_error_ : problem_;
  probe::state("import problem", error);
  ImGui::PushStyleColor(ImGuiCol_Text, error_colour);
  ImGui::PushTextWrapPos();
  text(error);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void ImportDialog::start_import() {
  importing_ = true;
  read_error_.clear();
  reader_.submit([this, recipe = recipe_, import = import_](Job& /*job*/) mutable {
    std::vector<std::string> notes = adopt_heightmap(recipe, import);
    imported_.post({std::move(recipe), std::move(notes)});
  });
}

std::optional<ImportDialog::Imported> ImportDialog::draw() {
  for (Preview& preview : previews_.collect()) {
    texture_.fill(preview.hillshade, gl::Sampling::linear);
    preview_ = std::move(preview);
    measured_ = 0;
    read_error_.clear();
  }
  for (std::string& error : reader_.errors()) {
    if (!std::exchange(importing_, false)) preview_.reset();
    read_error_ = std::move(error);
  }
  std::vector<Imported> imported = imported_.collect();
  const bool is_done = importing_ && !imported.empty();
  if (is_done) close();
  if (begin_modal("Import a heightmap", open_)) {
    if (!ImGui::IsAnyItemActive()) refresh();
    text(import_.file.path.filename().string() +
         (import_.tiles.empty() ? "" : fmt::format(" and {} more", import_.tiles.size())));
    draw_picture();
    ImGui::SameLine();
    ImGui::BeginChild("choices", {em(24), em(29)});
    draw_choices();
    ImGui::EndChild();
    ImGui::AlignTextToFramePadding();
    dim_text(reader_.busy() ? "Reading..."
                            : "Drag over the picture to crop it. A click keeps all.");
    ImGui::SameLine(em(41));
    ImGui::BeginDisabled(importing_ || !preview_ || !problem_.empty());
    if (button("Import", em(6))) start_import();
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("Cancel", em(6))) close();
    ImGui::EndPopup();
  }
  if (!is_done) return {};
  return std::move(imported.back());
}

}  // namespace comarca
