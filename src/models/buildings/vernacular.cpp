#include "models/buildings/vernacular.h"

#include <vector>

#include "core/geometry/picture.h"

namespace comarca {
namespace {

/// A material of one of `colours`, chosen at random, with its brightness varied a little.
Material one_of(const std::vector<Colour>& colours, Finish finish, Random& random) {
  const Colour colour = colours[random.below(int(colours.size()))];
  return {to_linear(colour) * random.range(0.86F, 1.1F), finish};
}

Material thatch(Random& random) {
  return one_of({{150, 128, 88}, {128, 112, 84}, {162, 138, 90}}, Finish::thatch, random);
}
Material tiles(Random& random) {
  return one_of({{140, 90, 70}, {126, 84, 68}, {148, 104, 78}, {112, 82, 68}, {132, 100, 80}},
                Finish::roof, random);
}
Material slates(Random& random) {
  return one_of({{98, 98, 100}, {112, 108, 102}, {92, 90, 88}}, Finish::roof, random);
}

void choose_timber_frame(BuildingStyle& style, const Village& village, Random& random) {
  style.upper_wall = one_of({{228, 220, 200},
                             {226, 212, 178},
                             {232, 226, 212},
                             {216, 186, 130},
                             {214, 178, 156},
                             {228, 220, 200}},
                            Finish::plaster, random);
  style.lower_wall = random.chance(0.4F) ? style.plinth : style.upper_wall;
  style.framed = random.chance(0.8F);
  const bool thatched = random.chance(village.is_town() ? 0.06F : 0.2F + 0.6F * unit(village.seed));
  style.roof = thatched ? thatch(random) : random.chance(0.12F) ? slates(random) : tiles(random);
  style.pitch = random.range(1.05F, 1.35F);
  style.hip = random.chance(thatched ? 0.8F : 0.25F) ? 0.42F : 0;
}

}  // namespace

BuildingStyle choose_style(Building::Kind kind, const Village& village, Random& random) {
  // Seeded by the village alone, so that all its buildings get the same stone.
  Random quarry(village.seed);
  BuildingStyle style{};
  style.plinth =
      one_of({{164, 156, 140}, {176, 160, 130}, {150, 147, 140}}, Finish::rubble, quarry);
  style.plinth.colour *= random.range(0.88F, 1.12F);
  style.timber = one_of({{72, 54, 42}, {92, 68, 48}, {58, 48, 42}}, Finish::plain, random);
  style.paint = one_of({{98, 70, 48}, {70, 94, 74}, {72, 92, 116}, {124, 62, 50}, {110, 88, 60}},
                       Finish::planks, random);
  style.shuttered = random.chance(0.55F);
  switch (village.vernacular) {
    case Vernacular::timber_frame: choose_timber_frame(style, village, random); break;
    case Vernacular::stone:
      style.lower_wall = style.upper_wall =
          random.chance(0.25F) ? one_of({{222, 216, 200}, {214, 200, 170}}, Finish::plaster, random)
                               : style.plinth;
      style.roof =
          random.chance(village.seed % 2 == 0 ? 0.85F : 0.15F) ? slates(random) : tiles(random);
      style.pitch = random.range(0.8F, 1.05F);
      break;
    case Vernacular::whitewash:
      style.lower_wall = style.upper_wall =
          one_of({{238, 234, 224}, {236, 228, 208}, {238, 234, 224}, {222, 194, 146}},
                 Finish::plaster, random);
      style.roof = one_of({{162, 112, 84}, {152, 114, 88}, {170, 126, 94}, {144, 104, 82}},
                          Finish::roof, random);
      style.pitch = random.range(0.38F, 0.5F);
      style.hip = random.chance(0.35F) ? 1 : 0;
      break;
    case Vernacular::log:
      style.upper_wall =
          one_of({{104, 76, 52}, {84, 64, 48}, {126, 60, 46}, {128, 98, 64}}, Finish::logs, random);
      style.lower_wall = random.chance(0.3F) ? style.plinth : style.upper_wall;
      style.roof = random.chance(0.4F)
                       ? one_of({{96, 112, 62}, {110, 116, 66}}, Finish::thatch, random)
                       : one_of({{108, 100, 90}, {92, 84, 76}}, Finish::roof, random);
      style.pitch = random.range(0.6F, 0.8F);
      break;
  }
  if (kind == Building::Kind::barn) {
    const bool boarded =
        village.vernacular == Vernacular::timber_frame || village.vernacular == Vernacular::log;
    style.lower_wall = style.upper_wall =
        boarded ? one_of({{104, 88, 70}, {84, 70, 58}, {122, 106, 86}}, Finish::planks, random)
                : style.plinth;
    style.paint = {style.timber.colour * 1.3F, Finish::planks};
    style.framed = false;
  }
  if (kind == Building::Kind::mill) style.lower_wall = style.plinth;
  if (kind == Building::Kind::church) {
    if (village.vernacular != Vernacular::whitewash)
      style.lower_wall = {style.plinth.colour * 1.12F, Finish::stone};
    if (style.roof.finish == Finish::thatch) style.roof = slates(random);
  }
  return style;
}

}  // namespace comarca
