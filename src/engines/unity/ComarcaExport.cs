// What one export or tile holds: unity.json and, if there is a kit, kit.json and its meshes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

#pragma warning disable 649  // JsonUtility assigns the fields, unseen by the compiler.

namespace ComarcaImport
{
    /// unity.json, which is in Unity's axes.
    [Serializable]
    class Manifest
    {
        [Serializable] public class Item { public string name; public float size, depth; }

        public int resolution;
        /// Whether it is one of several tiles, whose textures and models lie above their folders.
        public bool is_tile;
        /// `Export` makes the position relative to the scene's origin.
        public Vector3 size, position;
        public Item[] layers = { }, species = { }, details = { };
    }

    /// The positions in unity.json, in 64 bits. A Vector3 would round those of far land by metres.
    [Serializable]
    class Placement
    {
        [Serializable] public class Point { public double x, y, z; }

        /// Far land is built with `scene_origin` on Unity's origin.
        public Point position, scene_origin = new Point();

        /// A position in Unity's axes, in the scene.
        public Vector3 InScene(double x, double y, double z) =>
            new Vector3((float)(x - scene_origin.x), (float)y, (float)(z - scene_origin.z));
    }

    /// kit.json, which is in Comarca's axes: Z points south.
    [Serializable]
    class Kit
    {
        [Serializable] public class Structure { public string kind, name, node; }
        [Serializable] public class Detail { public string name, node, texture; }

        [Serializable]
        public class Marker
        {
            public string name;
            public string[] tags;
            public double[] position;
            public float[] facing;
        }

        /// A piece of rock, or the water of some waterfalls.
        [Serializable]
        public class Piece
        {
            public string kind, node;
            public int lods;
            public double[] position;
        }

        /// A species, or another model that has instances.
        [Serializable]
        public class Species
        {
            public string kind, name, model, node, texture, instances;
            public bool is_foliage;
            public float height, trunk_radius;
            public int count;
        }

        [Serializable]
        public class Spline
        {
            public string kind, name;
            public double[] points;
            public float[] tangents, widths;
        }

        public int columns, rows;
        public float spacing;
        public double[] origin, offset = { 0, 0 }, start = { };
        public float[] start_facing = { };
        /// Only the kits of tiles say this, and it is true in one of them.
        public bool has_level_start = true;
        public Structure[] structures = { };
        public Species[] species = { }, objects = { };
        public Piece[] rock = { };
        public Marker[] markers = { };
        public Detail[] cover = { };
        public Spline[] splines = { };
        [NonSerialized] public Placement Placement;

        /// Where the positions in the .bin and .glb files are measured from, in the scene.
        public Vector3 Offset => Placement.InScene(offset[0], 0, -offset[1]);
        /// The north-west corner of the rasters, in the scene.
        public Vector3 Corner => Placement.InScene(origin[0], 0, -origin[1]);

        /// Item `index` of a flat list of positions in kit.json, in the scene.
        public Vector3 InScene(double[] values, int index = 0) =>
            Placement.InScene(values[3 * index], values[3 * index + 1], -values[3 * index + 2]);

        /// Item `index` of a flat list of x, y, z, in Unity's axes.
        public static Vector3 Point(float[] values, int index = 0) =>
            new Vector3(values[3 * index], values[3 * index + 1], -values[3 * index + 2]);

        /// Where the kit's rasters lie, with Unity's Z as y.
        public Rect Area()
        {
            float width = (columns - 1) * spacing, depth = (rows - 1) * spacing;
            return new Rect(Corner.x, Corner.z - depth, width, depth);
        }
    }

    class Export
    {
        public const string ManifestName = "unity.json";

        /// Ends in a slash, as the other folders do.
        public readonly string Folder;
        public readonly Manifest Manifest;
        /// Null for an export without a kit.
        public readonly Kit Kit;
        /// Each is empty where the export lacks its file.
        public readonly Glb NearMeshes, FarMeshes, WaterMeshes, RockMeshes, PlantMeshes, ObjectMeshes;

        public string KitFolder => Folder + "kit/";
        public string BuiltFolder => Folder + "Built/";
        /// The folder of the whole export.
        public string TopFolder =>
            Manifest.is_tile ? Folder.Substring(0, Folder.TrimEnd('/').LastIndexOf('/') + 1) : Folder;
        /// The kit's textures and models.
        public string ArtFolder => TopFolder + (Manifest.is_tile ? "shared/" : "kit/");
        /// What is made of those, once for all tiles.
        public string BuiltArtFolder => TopFolder + "Built/";

        /// A damaged file among these stops the build before it has changed anything.
        public Export(string manifestPath)
        {
            Folder = Path.GetDirectoryName(manifestPath).Replace('\\', '/') + "/";
            Manifest = Read<Manifest>(manifestPath);
            var placement = Read<Placement>(manifestPath);
            var corner = placement.position;
            Manifest.position = placement.InScene(corner.x, corner.y, corner.z);
            if (!File.Exists(KitFolder + "kit.json")) return;
            Kit = Read<Kit>(KitFolder + "kit.json");
            Kit.Placement = placement;
            NearMeshes = new Glb(KitFolder + "structures.glb", Kit.Offset);
            FarMeshes = new Glb(KitFolder + "structures_far.glb", Kit.Offset);
            WaterMeshes = new Glb(KitFolder + "water.glb", Kit.Offset);
            RockMeshes = new Glb(KitFolder + "rock.glb", Kit.Offset);
            PlantMeshes = new Glb(ArtFolder + "plants.glb", Vector3.zero);
            ObjectMeshes = new Glb(ArtFolder + "objects.glb", Vector3.zero);
        }

        /// The user's prefab that is named as the model, or as its rule, species or kind, or null.
        public GameObject Replacement(Kit.Species entry) => new[] { entry.model, entry.name }
            .SelectMany(name => new[] { Folder, TopFolder }
                .Select(folder => $"{folder}Replacements/{name}.prefab"))
            .Select(AssetDatabase.LoadAssetAtPath<GameObject>)
            .FirstOrDefault(prefab => prefab != null);

        /// The transform of each instance, in Comarca's axes. The same array is filled each time.
        public IEnumerable<float[,]> Matrices(Kit.Species entry)
        {
            const int matrixBytes = 12 * sizeof(float);
            var file = KitFolder + entry.instances;
            var bytes = File.ReadAllBytes(file);
            if (bytes.Length != (long)entry.count * matrixBytes) throw Damaged(file);
            var matrix = new float[3, 4];
            for (int i = 0; i < entry.count; i++)
            {
                Buffer.BlockCopy(bytes, i * matrixBytes, matrix, 0, matrixBytes);
                yield return matrix;
            }
        }

        /// The X and Z of a place on the Terrain, where `east` and `north` run from 0 to 1.
        public Vector2 Place(float east, float north) =>
            new Vector2(Manifest.position.x + east * Manifest.size.x,
                        Manifest.position.z + north * Manifest.size.z);

        public static IOException Damaged(string file) =>
            new IOException(file + " is damaged or belongs to another export. Export again.");

        public static T Parse<T>(string json, string file) where T : class
        {
            try
            {
                var value = JsonUtility.FromJson<T>(json);
                if (value == null) throw Damaged(file);
                return value;
            }
            catch (ArgumentException)
            {
                throw Damaged(file);
            }
        }

        static T Read<T>(string file) where T : class => Parse<T>(File.ReadAllText(file), file);
    }
}
