// Meshes of houses, barns and churches. Each is built at the origin, with the street to the east.
#include "core/geometry/picture.h"
#include "models/buildings/masonry.h"
#include "models/buildings/vernacular.h"

namespace comarca {
namespace {

// In metres.
constexpr float storey_height = 2.65F;
constexpr float plinth_depth = 6;
constexpr float plinth_height = 0.45F;
constexpr float bay_width = 2.3F;  // a bay is a section of wall with room for one door or window
constexpr float reveal = 0.2F;     // how deep doors and windows are recessed
constexpr glm::vec2 to_street(1, 0);

/// A rectangular part of a house under one roof.
struct Wing {
  glm::vec2 centre;
  glm::vec2 half_size;  ///< along the ridge, and across
  glm::vec2 along;
  int storeys;
  bool has_door;
};

class HouseBuilder {
 public:
  HouseBuilder(const Building& building, const Village& village, Fineness fineness)
      : half_(building.half_size),
        storeys_(building.storeys),
        fineness_(fineness),
        random_(building.seed),
        style_(choose_style(building.kind, village, random_)) {}

  /// A house of one wing, with its gable or its eaves to the street. On a plot that is both deep
  /// and wide, it has a second wing behind.
  Mesh house() && {
    constexpr float narrow_plot = 4;   // a half size below which only one wing fits
    constexpr float wing_room = 2.2F;  // half the depth that is left for the rear wing
    if (half_.y < narrow_plot) {
      add_wing({{0, 0}, half_, to_street, storeys_, true});
    } else if (half_.x < narrow_plot) {
      add_wing({{0, 0}, {half_.y, half_.x}, {0, 1}, storeys_, true});
    } else {
      const float span = half_.x - wing_room;
      add_wing({{wing_room, 0}, {half_.y, span}, {0, 1}, storeys_, true});
      const float side = random_.chance(0.5F) ? 1 : -1;
      const float breadth = 0.8F * span;
      const float length = (half_.x + wing_room) / 2;
      style_.hip = 0;
      add_wing({{length - half_.x, side * (half_.y - breadth - 0.3F)},
                {length, breadth},
                to_street,
                std::max(storeys_ - 1, 1),
                false});
    }
    return std::move(mesh_);
  }

  Mesh barn() && {
    constexpr float eaves = 4;
    const Outline plan = rectangle({0, 0}, half_, to_street);
    plinth(plan);
    for (std::size_t side = 0; side < plan.size(); ++side) {
      const Facade facade(mesh_, plan, side);
      const bool is_front = facade.outward().x > 0.9F;
      const Opening opening =
          is_front ? Opening{0, 0, {3.2F, 3.3F}, style_.paint} : Opening{0, 2, {0.25F, 1}, dark_};
      facade.pierce(0, eaves,
                    row_of(opening, is_front ? 1 : int(facade.length() / 4), facade.length()),
                    reveal, style_.lower_wall, fineness_);
      if (is_front) doorstep(facade, facade.length() / 2, 3.2F);
    }
    const bool end_on = half_.x > half_.y;
    add_roof(mesh_, {{0, 0},
                     end_on ? half_ : glm::vec2(half_.y, half_.x),
                     end_on ? to_street : glm::vec2(0, 1),
                     eaves,
                     0.9F * style_.pitch,
                     style_.hip,
                     style_.roof,
                     style_.upper_wall});
    return std::move(mesh_);
  }

  /// A church: a tower on the street, a nave behind it, and a lower chancel.
  Mesh church() && {
    const float tower = 0.62F * half_.y;
    const float chancel = 0.24F * half_.x;
    const float nave = half_.x - tower - chancel;
    church_hall({chancel - tower, 0}, {nave, half_.y - 0.7F}, 1.55F * half_.y);
    church_hall({chancel - half_.x + 0.3F, 0}, {chancel + 0.3F, 0.62F * half_.y}, 1.2F * half_.y);
    steeple({half_.x - tower, 0}, tower);
    return std::move(mesh_);
  }

 private:
  void plinth(const Outline& plan) {
    mesh_.prism(inflated(plan, 0.09F), -plinth_depth, 0, style_.plinth);
  }

  void doorstep(const Facade& facade, float middle, float width) {
    for (int step = 0; step < 3 && fineness_ == Fineness::fine; ++step) {
      facade.block({middle - width / 2 - 0.2F, -plinth_depth / 2},
                   {middle + width / 2 + 0.2F, -0.02F - 0.24F * float(step)},
                   0.4F + 0.28F * float(step), style_.plinth);
    }
  }

  /// Adds a window's glazing bars, lintel, sill and, if `shuttered`, its shutters.
  void window_trim(const Facade& facade, const Opening& window, bool shuttered) {
    const glm::vec2 low(window.middle - window.size.x / 2, window.sill);
    const glm::vec2 high = low + window.size;
    const Material bars{to_linear({196, 188, 170}), Finish::plain};
    facade.strip({window.middle, low.y}, {window.middle, high.y}, 0.06F, 0.04F - reveal, bars);
    facade.strip({low.x, blend(low.y, high.y, 0.6F)}, {high.x, blend(low.y, high.y, 0.6F)}, 0.05F,
                 0.05F - reveal, bars);
    facade.panel({low.x - 0.12F, high.y}, high + glm::vec2(0.12F, 0.15F), 0.03F, style_.timber);
    facade.panel(low - 0.09F, {high.x + 0.09F, low.y}, 0.03F, style_.timber);
    if (!shuttered) return;
    facade.panel({low.x - 0.42F, low.y}, {low.x, high.y}, 0.05F, style_.paint);
    facade.panel({high.x, low.y}, {high.x + 0.42F, high.y}, 0.05F, style_.paint);
  }

  /// Adds one storey's half-timbering: posts between the bays, and diagonal braces. `open` says
  /// which bays have a door or window.
  void timber_frame(const Facade& facade, float floor, const std::vector<bool>& open) {
    constexpr float proud = 0.025F;
    constexpr float post = 0.2F;
    const float top = floor + storey_height;
    const float length = facade.length();
    const auto station = [&](std::size_t bay) {
      return blend(post / 2, length - post / 2, float(bay) / float(open.size()));
    };
    facade.panel({0, top - post}, {length, top}, 1.5F * proud, style_.timber);
    if (floor > 0) facade.panel({0, floor}, {length, floor + post}, 1.5F * proud, style_.timber);
    for (std::size_t bay = 0; bay <= open.size(); ++bay) {
      facade.strip({station(bay), floor}, {station(bay), top}, post, 1.2F * proud, style_.timber);
      if (bay == open.size()) break;
      const float left = station(bay);
      const float right = station(bay + 1);
      if (floor > 0 || !open[bay])
        facade.strip({left, floor + 0.85F}, {right, floor + 0.85F}, 0.14F, proud, style_.timber);
      const bool leans_in = 2 * bay < open.size();
      if (!open[bay]) {
        facade.strip({leans_in ? left : right, floor}, {leans_in ? right : left, top}, 0.16F,
                     0.8F * proud, style_.timber);
      } else if (floor > 0) {
        facade.strip({left, floor + 0.1F}, {right, floor + 0.85F}, 0.12F, 0.8F * proud,
                     style_.timber);
        facade.strip({right, floor + 0.1F}, {left, floor + 0.85F}, 0.12F, 0.6F * proud,
                     style_.timber);
      }
    }
  }

  /// Adds one side of one storey, with its windows and, on the ground floor's front, perhaps the
  /// door.
  void storey_wall(const Facade& facade, int storey, bool has_door) {
    const float floor = storey_height * float(storey);
    const bool is_front = facade.outward().x > 0.9F;
    const int bays = std::max(int(facade.length() / bay_width), 1);
    const int door_bay = has_door && is_front && storey == 0 ? random_.below(bays) : -1;
    std::vector<Opening> openings;
    std::vector<bool> open;
    for (const Opening& window :
         row_of({0, floor + 1, {0.86F, 1.1F}, glass_}, bays, facade.length())) {
      const bool is_door = std::ssize(open) == door_bay;
      open.push_back(random_.chance(is_front ? 0.85F : 0.5F) || is_door ||
                     (openings.empty() && std::ssize(open) == bays / 2));
      if (open.back())
        openings.push_back(is_door ? Opening{window.middle, 0, {1.05F, 2.1F}, style_.paint}
                                   : window);
    }
    const Material& wall = storey == 0 ? style_.lower_wall : style_.upper_wall;
    facade.pierce(floor, floor + storey_height, openings, reveal, wall, fineness_);
    if (fineness_ == Fineness::coarse) return;
    const bool framed = style_.framed && wall.finish == Finish::plaster;
    if (framed) timber_frame(facade, floor, open);
    float done = 0;  // where the next stretch of plinth starts; the door interrupts it
    for (const Opening& opening : openings) {
      if (opening.sill > 0) {
        window_trim(facade, opening, style_.shuttered);
        continue;
      }
      doorstep(facade, opening.middle, opening.size.x);
      facade.panel({opening.middle - 0.7F, 2.1F}, {opening.middle + 0.7F, 2.3F}, 0.04F,
                   style_.timber);
      facade.panel({0, 0}, {opening.middle - opening.size.x / 2, plinth_height}, 0.05F,
                   style_.plinth);
      done = opening.middle + opening.size.x / 2;
    }
    if (storey == 0)
      facade.panel({done, 0}, {facade.length(), plinth_height}, 0.05F, style_.plinth);
  }

  /// Adds an attic window to a gable and, in a half-timbered house, the timbers of the roof truss.
  void gable_trim(const Facade& facade, const Roof& roof) {
    const float rise = (roof.ridge() - roof.eaves) * (1 - roof.hip);
    const float middle = facade.length() / 2;
    if (rise > 1.9F)
      facade.panel({middle - 0.32F, roof.eaves + 0.5F}, {middle + 0.32F, roof.eaves + 1.3F}, 0.05F,
                   glass_);
    if (!style_.framed || fineness_ == Fineness::coarse || rise < 1.9F) return;
    const float collar = middle - 1.5F / roof.pitch;
    facade.strip({middle - collar, roof.eaves + 1.5F}, {middle + collar, roof.eaves + 1.5F}, 0.16F,
                 0.03F, style_.timber);
    facade.strip({middle, roof.eaves + 1.5F}, {middle, roof.eaves + rise}, 0.16F, 0.025F,
                 style_.timber);
    for (const float post : {middle - 0.55F * collar, middle + 0.55F * collar}) {
      facade.strip({post, roof.eaves}, {post, roof.eaves + 1.5F}, 0.16F, 0.025F, style_.timber);
    }
  }

  void dormers(const Roof& roof) {
    const int count = int(roof.half_size.x / 2.4F);
    for (int i = 0; i < count; ++i) {
      const float across = 0.5F * roof.half_size.y;
      const glm::vec2 centre =
          roof.centre +
          roof.along * (roof.half_size.x * (2 * (float(i) + 0.5F) / float(count) - 1)) +
          to_street * across;
      const glm::vec2 half(0.62F * across, 0.62F);
      const float sill = roof.ridge() - roof.pitch * (across + half.x) + 0.3F;
      const Outline plan = rectangle(centre, half, to_street);
      mesh_.prism(plan, sill - 0.3F, sill + 1.05F, style_.upper_wall);
      Facade(mesh_, plan, 3).panel({0.27F, sill + 0.15F}, {0.97F, sill + 0.95F}, 0.04F, glass_);
      add_roof(mesh_,
               {centre, half, to_street, sill + 1.05F, 0.9F, 0, style_.roof, style_.upper_wall});
    }
  }

  /// Adds a wing's walls, roof and dormers and, if it has the door, the chimney.
  void add_wing(const Wing& wing) {
    // The upper floors of a half-timbered house fill the plot, and overhang the ground floor (a
    // jetty).
    const float jetty = style_.framed && wing.storeys > 1 && wing.has_door ? 0.36F : 0;
    const glm::vec2 inset = glm::abs(wing.along) * (jetty / 2);
    const Outline upper = rectangle(wing.centre, wing.half_size, wing.along);
    const Outline lower =
        rectangle(wing.centre - to_street * (jetty / 2), wing.half_size - inset, wing.along);
    plinth(lower);
    if (jetty > 0)
      mesh_.face({at_height(upper[0], storey_height), at_height(upper[1], storey_height),
                  at_height(upper[2], storey_height), at_height(upper[3], storey_height)},
                 style_.timber);
    for (int storey = 0; storey < wing.storeys; ++storey) {
      for (std::size_t side = 0; side < upper.size(); ++side)
        storey_wall(Facade(mesh_, storey == 0 ? lower : upper, side), storey, wing.has_door);
    }
    const Roof roof{wing.centre,  wing.half_size, wing.along,  storey_height * float(wing.storeys),
                    style_.pitch, style_.hip,     style_.roof, style_.upper_wall};
    add_roof(mesh_, roof);
    for (const std::size_t end : {1U, 3U}) gable_trim(Facade(mesh_, upper, end), roof);
    if (random_.chance(0.4F) && wing.along != to_street && roof.pitch > 1 && roof.hip == 0)
      dormers(roof);
    if (!wing.has_door) return;
    const glm::vec2 stack =
        wing.centre + wing.along * (wing.half_size.x * random_.range(-0.7F, 0.7F));
    mesh_.prism(rectangle(stack, {0.36F, 0.46F}, wing.along), roof.eaves, roof.ridge() + 1.15F,
                style_.plinth);
    mesh_.prism(rectangle(stack, {0.2F, 0.3F}, wing.along), roof.ridge() + 1, roof.ridge() + 1.3F,
                dark_);
  }

  /// Adds a church's nave or chancel, with arched windows and buttresses.
  void church_hall(glm::vec2 centre, glm::vec2 half, float eaves) {
    const Outline plan = rectangle(centre, half, to_street);
    plinth(plan);
    for (std::size_t side = 0; side < plan.size(); ++side) {
      const Facade facade(mesh_, plan, side);
      const int bays = side % 2 == 0 ? std::max(int(facade.length() / 3.8F), 1) : side == 1 ? 1 : 0;
      facade.pierce(
          0, eaves,
          row_of({0, 0.34F * eaves, {1.2F, 0.48F * eaves}, glass_, true}, bays, facade.length()),
          0.35F, style_.lower_wall, fineness_);
      for (int bay = 0; bay <= bays && side % 2 == 0; ++bay) {
        const float left = (facade.length() - 0.6F) * float(bay) / float(bays);
        facade.block({left, -plinth_depth}, {left + 0.6F, 0.42F * eaves}, 0.7F, style_.lower_wall);
        facade.block({left, 0.42F * eaves}, {left + 0.6F, 0.78F * eaves}, 0.35F, style_.lower_wall);
      }
    }
    add_roof(mesh_,
             {centre, half, to_street, eaves, style_.pitch, 0, style_.roof, style_.lower_wall});
  }

  /// Adds a church tower of three stages, with a spire or a pyramid roof, and a cross.
  void steeple(glm::vec2 centre, float half) {
    const float stage = half * random_.range(1.8F, 2.2F);
    const Outline plan = rectangle(centre, {half, half}, to_street);
    plinth(plan);
    for (std::size_t side = 0; side < plan.size(); ++side) {
      const Facade facade(mesh_, plan, side);
      const bool is_front = facade.outward().x > 0.9F;
      const auto wall = [&](int level, const Opening& opening, int count) {
        facade.pierce(stage * float(level), stage * float(level + 1),
                      row_of(opening, count, facade.length()), 0.45F, style_.lower_wall, fineness_);
        facade.block({-0.12F, stage * float(level + 1) - 0.25F},
                     {facade.length() + 0.12F, stage * float(level + 1)}, 0.12F, style_.plinth);
      };
      wall(0, {0, 0, {1.8F, 3.2F}, {style_.timber.colour * 1.4F, Finish::planks}, true},
           is_front ? 1 : 0);
      wall(1, {0, 1.35F * stage, {0.5F, 1.6F}, glass_, true}, 1);
      wall(2, {0, 2.3F * stage, {0.36F * half, 0.48F * stage}, dark_, true}, 2);
      if (is_front) doorstep(facade, half, 1.8F);
    }
    const float top = 3 * stage;
    const bool has_spire = style_.pitch > 0.55F && random_.chance(0.75F);
    const float apex = top + half * (has_spire ? random_.range(3.6F, 5) : 1.1F);
    mesh_.loft(inflated(plan, 0.5F), top,
               has_spire ? inflated(plan, -0.7F * half) : Outline(4, centre),
               has_spire ? top + 0.7F * half : apex, style_.roof);
    if (has_spire)
      mesh_.loft(circle(centre, half, 8, to_street), top + 0.1F, Outline(8, centre), apex,
                 style_.roof);
    mesh_.beam(at_height(centre, apex - 0.5F), at_height(centre, apex + 1.7F), 0.12F, dark_);
    mesh_.beam({centre.x, apex + 1.1F, -0.5F}, {centre.x, apex + 1.1F, 0.5F}, 0.12F, dark_);
  }

  glm::vec2 half_;
  int storeys_;
  Fineness fineness_;
  Random random_;
  BuildingStyle style_;
  Mesh mesh_;
  Material glass_{to_linear({42, 46, 52}), Finish::glass};
  Material dark_{to_linear({34, 30, 28}), Finish::plain};
};

}  // namespace

Mesh build_building(const Building& building, const Village& village, Fineness fineness) {
  HouseBuilder builder(building, village, fineness);
  if (building.kind == Building::Kind::barn) return std::move(builder).barn();
  if (building.kind == Building::Kind::church) return std::move(builder).church();
  return std::move(builder).house();
}

}  // namespace comarca
