#include "populate/settlement/names.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace comarca {
namespace {

using Words = std::vector<std::string_view>;

/// The name parts of one language. In each pattern, `{}` stands for a stem.
struct Lexicon {
  Words onsets;  ///< a stem is an onset and a coda
  Words codas;
  std::array<Words, 5> villages;  ///< by `Setting`
  Words castles;
  Words rivers;
  Words lakes;
  Words caves;
  Words arches;
};

const Lexicon& lexicon_of(Language language) {
  static const std::array<Lexicon, 3> lexicons{{
      {{"alder", "ash", "bar",   "bel",  "brad", "bram", "cal",   "chil",  "cran", "dal",
        "dun",   "elm", "far",   "fern", "glen", "har",  "haver", "hol",   "kel",  "lan",
        "lind",  "mar", "mel",   "nor",  "oak",  "pen",  "ram",   "raven", "sal",  "sel",
        "stan",  "tal", "thorn", "wal",  "wen",  "whit", "win",   "yar"},
       {"", "", "", "", "", "ing", "en"},
       {{{"{}ton", "{}ham", "{}by", "{}ley", "{}field", "{}worth", "{}stead"},
         {"{}ford", "{}bridge", "{}brook", "{}bourne"},
         {"{}don", "{}bury", "{}ridge"},
         {"{}mouth", "{}haven", "{}wick"},
         {"{}cote Farm", "{}ley Grange", "{}side Farm"}}},
       {"{}mont Castle", "{}hold Keep", "{}stone Castle", "{}cliff Tower"},
       {"River {}ey", "River {}ow", "{}dale Beck", "River {}a"},
       {"{}mere", "{}side Water", "Lake {}ow"},
       {"{} Cave", "{}dale Cavern", "{} Hole"},
       {"{} Arch", "{}stone Door"}},
      {{"al",  "ar",  "bel", "ber", "cal", "car", "cas", "col", "fer", "gal",
        "gar", "lan", "mal", "man", "mon", "mor", "nal", "ol",  "pal", "pe",
        "ro",  "sal", "san", "ser", "tal", "tor", "tra", "val", "ver", "zar"},
       {"dar", "den", "tan", "tel", "vad", "mar", "bran", "zan", "dr", "car", "mir", "tor"},
       {{{"{}ejo", "{}osa", "{}illa", "{}uela", "Villa{}a", "{}ares"},
         {"Puente {}a", "Vado {}o", "Fuen{}a"},
         {"Monte{}o", "Torre{}a", "Alto {}o"},
         {"Puerto {}o", "Cala {}a"},
         {"Casa {}a", "Granja {}ina"}}},
       {"Castillo de {}a", "Torre de {}os", "Alcázar de {}o"},
       {"Río {}o", "Río {}a", "Río {}ón"},
       {"Laguna {}a", "Lago {}ino"},
       {"Cueva de {}a", "Gruta {}osa"},
       {"Arco de {}o", "Ojo de {}a"}},
      {{"al",  "ar",   "bjar", "brek", "dal",  "ei",  "fal", "gal", "gran", "hal",
        "hav", "hol",  "kvar", "lan",  "lin",  "mar", "nor", "ran", "sal",  "skar",
        "sol", "stav", "sten", "tor",  "tran", "ul",  "val", "var", "vin",  "ys"},
       {"", "", "e", "de", "ne", "a", "ge", "en"},
       {{{"{}by", "{}heim", "{}stad", "{}tun", "{}dal"},
         {"{}bru", "{}foss", "{}vad"},
         {"{}berg", "{}haug", "{}li"},
         {"{}vik", "{}havn", "{}nes"},
         {"{}gard", "{}set", "{}rud"}}},
       {"{}borg", "{}hus", "{}sten Slott"},
       {"{}elva", "{}bekken"},
       {"{}vatn", "{}sjøen"},
       {"{}hola", "{}grotta"},
       {"{}porten", "{}buen"}},
  }};
  return lexicons[int(language) - 1];
}

}  // namespace

Params describe(NameParams& p) {
  const auto given = [](GivenName& one) {
    return Param{"", "Name",
                 Group{{{"name", "Name", &one.name, "Any text on one line.", Rank::main},
                        {"kind", "Of the",
                         Choice(&one.kind, {place_kind_names.begin(), place_kind_names.end()}),
                         "The kind of place that it names.", Rank::main},
                        {"at", "Near", &one.at, "A place within 300 m of it, east and south.",
                         Rank::main, within(-1e8, 1e8), "m", slider(0, 8192)}}}};
  };
  return {{"language", "Language", Choice(&p.language, {"any", "english", "iberian", "norse"}),
           "What the names sound like. With `any`, the seed chooses.", Rank::main},
          {"given", "Your own", List(&p.given, given),
           "Names for single places. In the viewer, click a name on the map.", Rank::more,
           within(0, 1024), "names"}};
}

void check_given_names(const NameParams& params) {
  for (std::size_t i = 0; i < params.given.size(); ++i)
    check_label(params.given[i].name, fmt::format("names.given.{}.name", i));
}

std::string invent_name(Language language, PlaceKind kind, Setting setting, Hash seed,
                        NamePart of) {
  const Lexicon& lexicon = lexicon_of(language);
  Random random(seed);
  const auto any_of = [&](const Words& words) {
    return std::string(words[random.below(int(words.size()))]);
  };
  const std::array patterns{&lexicon.villages[int(setting)],
                            &lexicon.castles,
                            &lexicon.rivers,
                            &lexicon.lakes,
                            &lexicon.caves,
                            &lexicon.arches};
  std::string name = any_of(*patterns[int(kind)]);
  const int choices = (int(lexicon.onsets.size()) - of.part + of.parts - 1) / of.parts;
  std::string stem(lexicon.onsets[of.part + of.parts * random.below(choices)]);
  stem += any_of(lexicon.codas);
  const std::size_t at = name.find("{}");
  if (at == 0 || name[at - 1] == ' ') stem[0] = char(stem[0] - 'a' + 'A');
  return name.replace(at, 2, stem);
}

}  // namespace comarca
