#include "mesh/buildings/vernacular.h"

#include <vector>

#include "core/picture.h"

namespace comarca {
namespace {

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

void frame_in_timber(Fabric& fabric, const Village& village, Random& random) {
  fabric.upper_wall = one_of({{228, 220, 200},
                              {226, 212, 178},
                              {232, 226, 212},
                              {216, 186, 130},
                              {214, 178, 156},
                              {228, 220, 200}},
                             Finish::plaster, random);
  fabric.lower_wall = random.chance(0.4F) ? fabric.plinth : fabric.upper_wall;
  fabric.framed = random.chance(0.8F);
  const bool thatched = random.chance(village.is_town() ? 0.06F : 0.2F + 0.6F * unit(village.seed));
  fabric.roof = thatched ? thatch(random) : random.chance(0.12F) ? slates(random) : tiles(random);
  fabric.pitch = random.range(1.05F, 1.35F);
  fabric.hip = random.chance(thatched ? 0.8F : 0.25F) ? 0.42F : 0;
}

}  // namespace

Fabric choose_fabric(Building::Kind kind, const Village& village, Random& random) {
  Random quarry(village.seed);
  Fabric fabric{};
  fabric.plinth =
      one_of({{164, 156, 140}, {176, 160, 130}, {150, 147, 140}}, Finish::rubble, quarry);
  fabric.plinth.colour *= random.range(0.88F, 1.12F);
  fabric.timber = one_of({{72, 54, 42}, {92, 68, 48}, {58, 48, 42}}, Finish::plain, random);
  fabric.paint = one_of({{98, 70, 48}, {70, 94, 74}, {72, 92, 116}, {124, 62, 50}, {110, 88, 60}},
                        Finish::planks, random);
  fabric.shuttered = random.chance(0.55F);
  switch (village.vernacular) {
    case Vernacular::timber_frame: frame_in_timber(fabric, village, random); break;
    case Vernacular::stone:
      fabric.lower_wall = fabric.upper_wall =
          random.chance(0.25F) ? one_of({{222, 216, 200}, {214, 200, 170}}, Finish::plaster, random)
                               : fabric.plinth;
      fabric.roof =
          random.chance(village.seed % 2 == 0 ? 0.85F : 0.15F) ? slates(random) : tiles(random);
      fabric.pitch = random.range(0.8F, 1.05F);
      break;
    case Vernacular::whitewash:
      fabric.lower_wall = fabric.upper_wall =
          one_of({{238, 234, 224}, {236, 228, 208}, {238, 234, 224}, {222, 194, 146}},
                 Finish::plaster, random);
      fabric.roof = one_of({{162, 112, 84}, {152, 114, 88}, {170, 126, 94}, {144, 104, 82}},
                           Finish::roof, random);
      fabric.pitch = random.range(0.38F, 0.5F);
      fabric.hip = random.chance(0.35F) ? 1 : 0;
      break;
    case Vernacular::log:
      fabric.upper_wall =
          one_of({{104, 76, 52}, {84, 64, 48}, {126, 60, 46}, {128, 98, 64}}, Finish::logs, random);
      fabric.lower_wall = random.chance(0.3F) ? fabric.plinth : fabric.upper_wall;
      fabric.roof = random.chance(0.4F)
                        ? one_of({{96, 112, 62}, {110, 116, 66}}, Finish::thatch, random)
                        : one_of({{108, 100, 90}, {92, 84, 76}}, Finish::roof, random);
      fabric.pitch = random.range(0.6F, 0.8F);
      break;
  }
  if (kind == Building::Kind::barn) {
    const bool boarded =
        village.vernacular == Vernacular::timber_frame || village.vernacular == Vernacular::log;
    fabric.lower_wall = fabric.upper_wall =
        boarded ? one_of({{104, 88, 70}, {84, 70, 58}, {122, 106, 86}}, Finish::planks, random)
                : fabric.plinth;
    fabric.paint = {fabric.timber.colour * 1.3F, Finish::planks};
    fabric.framed = false;
  }
  if (kind == Building::Kind::mill) fabric.lower_wall = fabric.plinth;
  if (kind == Building::Kind::church) {
    if (village.vernacular != Vernacular::whitewash)
      fabric.lower_wall = {fabric.plinth.colour * 1.12F, Finish::stone};
    if (fabric.roof.finish == Finish::thatch) fabric.roof = slates(random);
  }
  return fabric;
}

}  // namespace comarca
