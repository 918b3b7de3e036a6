// Trees for an export without a kit: crossed cards, placed by trees.csv.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;

namespace ComarcaImport
{
    static class SpriteTrees
    {
        /// A sprite spans this many of the tree's heights, around its middle.
        const float SpriteSpan = 1.2f;
        /// The share of the screen's height below which a tree is not drawn.
        const float CullScreenHeight = 0.002f;

        enum Column { X, Y, Z, Species, WidthScale, HeightScale, Degrees }

        public static string Prefix(Export export) => export.TopFolder + "textures/tree_";

        public static IEnumerable<TreePrototype> Prototypes(Export export, Materials materials) =>
            export.Manifest.species.Select(item => new TreePrototype
            {
                prefab = Prefab(Prefix(export) + item.name, item.size, materials),
            });

        public static IEnumerable<TreeInstance> Instances(Export export) =>
            File.ReadLines(export.Folder + "trees.csv").Skip(1)
                .Select(line => Instance(export, line.Split(',')));

        static TreeInstance Instance(Export export, string[] cells)
        {
            Func<Column, float> number =
                column => float.Parse(cells[(int)column], CultureInfo.InvariantCulture);
            int species = Array.FindIndex(export.Manifest.species,
                                          item => item.name == cells[(int)Column.Species]);
            if (species < 0) throw Export.Damaged(export.Folder + "trees.csv");
            var offset = new Vector3(number(Column.X), number(Column.Y), number(Column.Z));
            float radians = number(Column.Degrees) * Mathf.Deg2Rad;
            return Trees.Instance(export, species, offset, number(Column.WidthScale),
                                  number(Column.HeightScale), radians);
        }

        static GameObject Prefab(string stem, float height, Materials materials)
        {
            var cards = new Shape
            {
                Surfaces = new[] { Card(Vector3.right, height), Card(Vector3.forward, height) },
            };
            var model = new Model(stem + ".asset", cards, new Dressing
            {
                MaterialOf = (finish, colour) => materials.Sprite(stem),
                IsTwoSided = true,
            });
            return Assets.WritePrefab(stem + ".prefab", root =>
            {
                var lod = new LOD(CullScreenHeight, new Renderer[] { model.ShowOn(root) });
                root.AddComponent<LODGroup>().SetLODs(new[] { lod });
            });
        }

        static Surface Card(Vector3 across, float height)
        {
            var corners = new[]
            {
                new Vector2(0, 0), new Vector2(1, 0), new Vector2(0, 1), new Vector2(1, 1),
            };
            var middle = Vector3.up * (height / 2);
            return new Surface
            {
                Positions = corners.Select(corner => middle + SpriteSpan * height *
                    (across * (corner.x - 0.5f) + Vector3.up * (corner.y - 0.5f))).ToArray(),
                Normals = corners.Select(corner => Vector3.up).ToArray(),
                Colours = corners.Select(corner => Color.white).ToArray(),
                Uvs = corners,
                Triangles = new[] { 0, 2, 1, 1, 2, 3 },
            };
        }
    }
}
