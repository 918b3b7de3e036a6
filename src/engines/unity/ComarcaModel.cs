// Turns a kit's shape into a Mesh asset, with a submesh for each of its materials.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace ComarcaImport
{
    /// How a shape's vertex colours become materials.
    class Dressing
    {
        /// Gives the material for a finish and a rounded sRGB colour.
        public Func<string, Color32, Material> MaterialOf;
        /// Colours are rounded to this many steps a channel. With 0, the shape has one colour.
        public int ColourSteps;
        /// The built-in pipeline's shader always culls backs, so the mesh gets faces for them.
        /// They share the fronts' normals, which lights a crown as one body.
        public bool IsTwoSided;
    }

    class Model
    {
        const int MostShortIndices = 65535;
        const int ByteSteps = 255;

        public readonly Mesh Mesh;
        readonly List<Material> materials = new List<Material>();
        readonly List<List<int>> submeshes = new List<List<int>>();

        public Model(string path, Shape shape, Dressing dressing)
        {
            var mean = Rounded(MeanColour(shape), ByteSteps);
            int firstVertex = 0;
            foreach (var surface in shape.Surfaces)
            {
                Sort(surface, firstVertex, dressing, mean);
                firstVertex += surface.Positions.Length;
            }
            Mesh = Assets.Write(path, () => new Mesh(), mesh => Fill(mesh, shape.Surfaces));
        }

        public MeshRenderer ShowOn(GameObject holder)
        {
            holder.Ensure<MeshFilter>().sharedMesh = Mesh;
            var renderer = holder.Ensure<MeshRenderer>();
            renderer.sharedMaterials = materials.ToArray();
            return renderer;
        }

        void Sort(Surface surface, int firstVertex, Dressing dressing, Color32 mean)
        {
            var byColour = new Dictionary<int, List<int>>();
            var corners = surface.Triangles;
            for (int i = 0; i + 2 < corners.Length; i += 3)
            {
                int a = corners[i], b = corners[i + 1], c = corners[i + 2];
                var exact = (surface.Colours[a] + surface.Colours[b] + surface.Colours[c]) / 3;
                var colour = dressing.ColourSteps > 0 ? Rounded(exact, dressing.ColourSteps) : mean;
                int key = colour.r << 16 | colour.g << 8 | colour.b;
                if (!byColour.ContainsKey(key))
                    byColour[key] = SubmeshOf(dressing.MaterialOf(surface.Finish, colour));
                Add(byColour[key], firstVertex, a, b, c);
                if (dressing.IsTwoSided) Add(byColour[key], firstVertex, a, c, b);
            }
        }

        static void Add(List<int> submesh, int firstVertex, int a, int b, int c)
        {
            submesh.Add(firstVertex + a);
            submesh.Add(firstVertex + b);
            submesh.Add(firstVertex + c);
        }

        List<int> SubmeshOf(Material material)
        {
            if (!materials.Contains(material))
            {
                materials.Add(material);
                submeshes.Add(new List<int>());
            }
            return submeshes[materials.IndexOf(material)];
        }

        static Color MeanColour(Shape shape) =>
            shape.Surfaces.SelectMany(surface => surface.Colours).Aggregate((a, b) => a + b) /
            shape.Surfaces.Sum(surface => surface.Colours.Length);

        // Rounding in sRGB makes the steps look even.
        static Color32 Rounded(Color linear, int steps)
        {
            var colour = linear.gamma;
            return new Color(Rounded(colour.r, steps), Rounded(colour.g, steps),
                             Rounded(colour.b, steps));
        }

        static float Rounded(float value, int steps) => Mathf.Round(value * steps) / steps;

        void Fill(Mesh mesh, Surface[] surfaces)
        {
            var positions = surfaces.SelectMany(surface => surface.Positions).ToArray();
            mesh.Clear(false);
            mesh.indexFormat =
                positions.Length > MostShortIndices ? IndexFormat.UInt32 : IndexFormat.UInt16;
            mesh.vertices = positions;
            mesh.normals = surfaces.SelectMany(surface => surface.Normals).ToArray();
            mesh.uv = surfaces.SelectMany(surface => surface.Uvs).ToArray();
            if (surfaces.All(surface => surface.Flow != null))
                mesh.uv2 = surfaces.SelectMany(surface => surface.Flow).ToArray();
            mesh.subMeshCount = submeshes.Count;
            for (int i = 0; i < submeshes.Count; i++) mesh.SetTriangles(submeshes[i], i);
            mesh.RecalculateBounds();
        }
    }
}
