// What one export or tile holds: unity.json and, if there is a kit, kit.json and its meshes.
using System;
using System.IO;
using UnityEngine;

#pragma warning disable 649  // JsonUtility assigns the fields, unseen by the compiler.

namespace ComarcaImport
{
    /// unity.json, which is in Unity's axes.
    [Serializable]
    class Manifest
    {
        [Serializable] public class Item { public string name; public float size; }

        public int resolution;
        public Vector3 size, position;
        public Item[] layers = { }, species = { }, details = { };
    }

    /// kit.json, which is in Comarca's axes: Z points south.
    [Serializable]
    class Kit
    {
        [Serializable] public class Structure { public string kind, name, node; }
        [Serializable] public class Detail { public string name, node, texture; }

        [Serializable]
        public class Species
        {
            public string name, node, texture, instances;
            public float height, trunk_radius;
            public int count;
        }

        [Serializable]
        public class Spline
        {
            public string kind, name;
            public float[] points, tangents, widths;
        }

        public int columns, rows;
        public float spacing;
        public float[] origin, start = { }, start_facing = { };
        public Structure[] structures = { };
        public Species[] species = { };
        public Detail[] cover = { };
        public Spline[] splines = { };

        /// Item `index` of a flat list of x, y, z, in Unity's axes.
        public static Vector3 Point(float[] values, int index = 0) =>
            new Vector3(values[3 * index], values[3 * index + 1], -values[3 * index + 2]);

        /// Where the kit's rasters lie, with Unity's Z as y.
        public Rect Area()
        {
            float width = (columns - 1) * spacing, depth = (rows - 1) * spacing;
            return new Rect(origin[0], -origin[1] - depth, width, depth);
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
        public readonly Glb NearMeshes, FarMeshes, WaterMeshes, PlantMeshes;

        public string KitFolder => Folder + "kit/";
        public string BuiltFolder => Folder + "Built/";

        /// A damaged file among these stops the build before it has changed anything.
        public Export(string manifestPath)
        {
            Folder = Path.GetDirectoryName(manifestPath).Replace('\\', '/') + "/";
            Manifest = Read<Manifest>(manifestPath);
            if (!File.Exists(KitFolder + "kit.json")) return;
            Kit = Read<Kit>(KitFolder + "kit.json");
            NearMeshes = new Glb(KitFolder + "structures.glb");
            FarMeshes = new Glb(KitFolder + "structures_far.glb");
            WaterMeshes = new Glb(KitFolder + "water.glb");
            PlantMeshes = new Glb(KitFolder + "plants.glb");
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
