// Distinct names for the objects of one kind, by which a later build finds them again.
using System.Collections.Generic;

namespace ComarcaImport
{
    class Names
    {
        readonly string kind;
        readonly HashSet<string> taken = new HashSet<string>();

        public Names(string kind)
        {
            this.kind = kind;
        }

        /// "Castles" for "castle", and "Walls" for "walls".
        public static string OfGroup(string kind) => Capitalised(kind.TrimEnd('s')) + "s";

        /// The given name or else the kind's, with a number if it is taken.
        public string Next(string given)
        {
            var stem = string.IsNullOrEmpty(given) ? Capitalised(kind) : given;
            var name = stem;
            for (int number = 2; !taken.Add(name); number++) name = stem + " " + number;
            return name;
        }

        static string Capitalised(string word) =>
            char.ToUpperInvariant(word[0]) + word.Substring(1);
    }
}
