#include "viewer/ui/panels/gallery.h"

#include <fmt/format.h>

#include "analysis/seeds.h"
#include "core/base/parallel.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {
namespace {

constexpr int most_cards = 64;

/// A hash of the recipe without the keys that make no difference to a seed's thumbnail.
Hash key_without_seed(Recipe recipe) {
  recipe.seed = 0;
  recipe.map.resolution = 0;
  recipe.starred.clear();
  return recipe_key(recipe);
}

bool star_button(bool starred) {
  const glm::vec2 centre = vec(ImGui::GetCursorScreenPos()) + ImGui::GetFrameHeight() / 2;
  const bool pressed = ImGui::InvisibleButton("star", im(glm::vec2(ImGui::GetFrameHeight())));
  const ImU32 colour =
      starred ? accent_colour
              : ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_ButtonHovered);
  const auto point = [&](int i) {
    return im(centre + glm::vec2(direction(0.1 * i - 0.25)) * em(i % 2 == 0 ? 0.6F : 0.26F));
  };
  for (int i = 0; i < 10; i += 2) {
    ImGui::GetWindowDrawList()->AddQuadFilled(im(centre), point(i - 1), point(i), point(i + 1),
                                              colour);
  }
  return pressed;
}

}  // namespace

std::optional<Gallery::Choice> Gallery::draw(Recipe& recipe, const SharedRecipe& shown,
                                             Notices& notices) {
  if (!first_seed_) first_seed_ = recipe.seed;
  if (std::exchange(whole_key_, shown.key) != shown.key) {
    const Hash key = key_without_seed(shown);
    // A search's matches no longer hold once the recipe has changed.
    if (std::exchange(key_, key) != key && source_ == Source::search) source_ = Source::page;
  }
  collect(notices);
  draw_toolbar(shown, notices);
  draw_tally();
  const std::vector<std::int64_t> seeds = listed_seeds(recipe);
  request_thumbnails(shown, seeds);

  std::optional<Choice> choice;
  ImGui::BeginChild("cards");
  const float room = ImGui::GetContentRegionAvail().x;
  const int columns = std::max(int(room / em(count_ > 24 ? 9.5F : 13.5F)), 1);
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  for (int i = 0; i < std::ssize(seeds); ++i) {
    if (i % columns != 0) ImGui::SameLine();
    ImGui::PushID(i);
    if (const auto chosen =
            draw_card(recipe, seeds[i], std::floor((room + gap) / float(columns) - gap)))
      choice = chosen;
    ImGui::PopID();
  }
  if (seeds.empty() && !busy())
    dim_text(source_ == Source::starred ? "Star a seed to keep it here." : "No seed matches.");
  ImGui::EndChild();
  probe::state("gallery", fmt::format("{}", seeds.size()));
  return choice;
}

void Gallery::pause() {
  if (source_ == Source::search || requested_ == 0) return;
  worker_.cancel();
  requested_ = 0;
}

void Gallery::draw_toolbar(const Recipe& recipe, Notices& notices) {
  const auto page_button = [&](const char* label, int pages) {
    if (toggle_button(label, pages == 0 && source_ == Source::page)) {
      source_ = Source::page;
      first_seed_ =
          pages == 0 ? recipe.seed : seed_after(*first_seed_, std::int64_t(pages) * count_);
    }
    ImGui::SameLine();
  };
  page_button("<##page", -1);
  page_button("From this seed", 0);
  page_button(">##page", 1);
  if (toggle_button("Starred", source_ == Source::starred)) source_ = Source::starred;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(6.2F));
  number_choice("##count", count_, {12, 24, 40, most_cards}, "seeds");

  ImGui::SameLine(0, em(1.2F));
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - em(13), em(6)));
  bool start = text_input("##conditions", conditions_, "flat>25%, north.peak>500, lakes>=2", true);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(7.6F));
  number_choice("##scanned", seeds_to_try_, {20, 50, 200, 1000, 5000}, "to try");
  ImGui::SameLine();
  if (worker_.busy() && source_ == Source::search) {
    if (button("Stop", -1)) worker_.cancel();
  } else {
    start |= button("Search", -1);
  }
  if (start) notices.attempt([&] { start_search(recipe); });
}

void Gallery::draw_tally() {
  if (source_ != Source::search)
    return dim_text(
        "Search by land, forest, flat, peak, rivers, lakes, castles, villages or fairness, also in "
        "a part: "
        "north.peak>500");
  const int found = int(matches_.size());
  const int checked = std::max<int>(checked_, found);
  const std::string tally = fmt::format("Checked {} of {} seeds: {} match, {} rejected", checked,
                                        search_size_, found, checked - found);
  text(tally);
  probe::state("tally", tally);
  if (!worker_.busy()) return;
  ImGui::SameLine();
  ImGui::ProgressBar(float(checked) / float(search_size_), {-1, ImGui::GetTextLineHeight()}, "");
}

void Gallery::start_search(const Recipe& recipe) {
  const std::vector<Condition> conditions = parse_conditions({conditions_});
  source_ = Source::search;
  matches_.clear();
  search_size_ = seeds_to_try_;
  checked_ = 0;
  requested_ = 0;
  worker_.cancel();
  worker_.submit([this, recipe, conditions, scanned = seeds_to_try_, key = key_,
                  search = ++search_id_](Job& job) {
    search_seeds(recipe, conditions, scanned, most_cards, job,
                 [&](int checked, const World* match) {
                   if (match != nullptr) results_.post({key, search, make_thumbnail(*match)});
                   job.check();
                   checked_ = checked;
                   wake_();
                 });
  });
}

std::vector<std::int64_t> Gallery::listed_seeds(const Recipe& recipe) const {
  if (source_ == Source::starred) return recipe.starred;
  if (source_ == Source::search) return matches_;
  std::vector<std::int64_t> seeds(count_);
  for (int i = 0; i < count_; ++i) seeds[i] = seed_after(*first_seed_, i);
  return seeds;
}

/// Requests the missing and stale thumbnails: previews first, to fill the grid quickly, and then
/// pictures of the full worlds.
void Gallery::request_thumbnails(const Recipe& recipe, const std::vector<std::int64_t>& seeds) {
  std::erase_if(cards_,
                [&](const auto& card) { return std::ranges::count(seeds, card.first) == 0; });
  Hash request = key_;
  for (const std::int64_t seed : seeds) request = mix(request, seed);
  if (source_ == Source::search || std::exchange(requested_, request) == request) return;

  std::vector<std::pair<std::int64_t, Effort>> wanted;
  for (const Effort effort : {Effort::preview, Effort::full}) {
    for (const std::int64_t seed : seeds) {
      const auto card = cards_.find(seed);
      const bool fresh = card != cards_.end() && card->second.key == key_ &&
                         (card->second.exact || effort == Effort::preview);
      if (!fresh) wanted.emplace_back(seed, effort);
    }
  }
  worker_.cancel();
  worker_.submit([this, recipe, wanted, key = key_](Job& job) {
    std::atomic<std::size_t> next = 0;
    parallel_for(thread_count(), [&](int /*thread*/) {
      for (std::size_t i = next++; i < wanted.size(); i = next++) {
        results_.post(
            {key, 0,
             make_thumbnail(world_of_seed(recipe, wanted[i].first, wanted[i].second, job))});
        wake_();
      }
    });
  });
}

void Gallery::collect(Notices& notices) {
  for (std::string& error : worker_.errors()) notices.fail(std::move(error));
  for (const auto& [key, search, thumbnail] : results_.collect()) {
    if (search != 0 && search == search_id_) matches_.push_back(thumbnail.figures.seed);
    Card& card = cards_[thumbnail.figures.seed];
    if (card.key == key && card.exact) continue;
    card.texture.fill(thumbnail.picture, gl::Sampling::linear);
    card.figures = thumbnail.figures;
    card.key = key;
    card.exact = thumbnail.exact;
  }
}

std::optional<Gallery::Choice> Gallery::draw_card(Recipe& recipe, std::int64_t seed, float width) {
  std::optional<Choice> choice;
  const Card& card = cards_[seed];
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const glm::vec2 room(width,
                       width * float(std::clamp(recipe.map.size.y / recipe.map.size.x, 0.3, 1.0)));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  ImGui::BeginGroup();
  if (ImGui::InvisibleButton("picture", im(room))) choice = {seed, false};
  const std::array<std::string, 3> caption = caption_of(card.figures);
  if (card.key == 0) {
    draw.AddRectFilled(im(corner), im(corner + room), ImGui::GetColorU32(ImGuiCol_FrameBg));
  } else {
    probe::mark(fmt::format("seed {}", seed));
    tooltip("Click to open.");
    draw.AddImage(texture_id(card.texture), im(corner), im(corner + fitted(card.texture, room)),
                  {0, 0}, {1, 1}, IM_COL32(255, 255, 255, card.key == key_ ? 255 : 110));
  }
  if (seed == recipe.seed || ImGui::IsItemHovered())
    draw.AddRect(im(corner), im(corner + room), accent_colour, 0.0F, ImDrawFlags(0), 2.0F);

  const bool starred = std::ranges::count(recipe.starred, seed) > 0;
  if (star_button(starred))
    starred ? void(std::erase(recipe.starred, seed)) : recipe.starred.push_back(seed);
  probe::mark(fmt::format("star {}", seed));
  ImGui::SameLine(width - em(4.8F));
  if (ImGui::Button("Compare", {em(4.8F), 0})) choice = {seed, true};
  probe::mark(fmt::format("compare {}", seed));

  const glm::vec2 pen = vec(ImGui::GetCursorScreenPos());
  const float line = std::min(em(0.93F), width / 13.2F);
  ImGui::Dummy({width, 3 * line + em(0.5F)});
  const ImVec4 beside_star(corner.x, corner.y, corner.x + width - em(5), pen.y);
  draw.AddText(
      nullptr, 0, {corner.x + em(1.6F), pen.y - ImGui::GetFrameHeightWithSpacing() + em(0.2F)},
      ImGui::GetColorU32(ImGuiCol_Text),
      fmt::format("{}{}", seed, card.exact ? "" : " (draft)").c_str(), nullptr, 0, &beside_star);
  for (int i = 0; i < 3 && card.exact; ++i) {
    draw.AddText(nullptr, line, {pen.x, pen.y + float(i) * line},
                 ImGui::GetColorU32(ImGuiCol_TextDisabled), caption[i].c_str());
  }
  ImGui::EndGroup();
  return choice;
}

}  // namespace comarca
