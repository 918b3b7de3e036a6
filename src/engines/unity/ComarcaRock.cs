// Cliffs, caves, tunnels and arches with their collision, and waterfalls.
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace ComarcaImport
{
    static class Rock
    {
        const int ColourSteps = 10;
        /// Metres that the picture of the rock's grain covers.
        const float GrainSize = 7;
        /// The share of the screen's height down to which each level of detail is drawn.
        static readonly float[] LodScreenHeights = { 0.45f, 0.12f, 0.01f };

        public static void Raise(Export export, Materials materials, Level level)
        {
            if (export.Kit.rock.Length == 0) return;
            var group = level.Group("Rock");
            var rock = new Dressing { MaterialOf = materials.Building, ColourSteps = ColourSteps };
            var water = new Dressing
            {
                MaterialOf = (finish, colour) => materials.Waterfall(colour),
                ColourSteps = 3,
                IsTwoSided = true,
            };
            foreach (var piece in export.Kit.rock)
                Add(export, level, group, piece, piece.kind == "waterfall" ? water : rock);
        }

        static void Add(Export export, Level level, GameObject group, Kit.Piece piece,
                        Dressing dressing)
        {
            var holder = level.Child(group, piece.node, export.Kit.InScene(piece.position));
            var lods = new LOD[piece.lods];
            for (int lod = 0; lod < piece.lods; lod++)
            {
                var node = $"{piece.node}_lod{lod}";
                var shape = export.RockMeshes.Read(node);
                shape.Surfaces = shape.Surfaces.Select(Projected).ToArray();
                var model = new Model($"{export.BuiltFolder}Meshes/{node}.asset", shape, dressing);
                var renderer = model.ShowOn(level.Child(holder, "LOD" + lod, holder.transform.position));
                bool isWater = piece.kind == "waterfall";
                renderer.shadowCastingMode = isWater ? ShadowCastingMode.Off : ShadowCastingMode.TwoSided;
                float height = lod + 1 < piece.lods ? LodScreenHeights[lod] : LodScreenHeights.Last();
                lods[lod] = new LOD(height, new Renderer[] { renderer });
                if (lod > 0 || isWater) continue;
                var collider = holder.Ensure<MeshCollider>();
                collider.sharedMesh = null;  // so that it takes up a mesh that has changed in place
                collider.sharedMesh = model.Mesh;
            }
            holder.Ensure<LODGroup>().SetLODs(lods);
            holder.Ensure<LODGroup>().RecalculateBounds();
        }

        // Stock shaders need texture coordinates, so each triangle gets vertices of its own, and
        // the picture from the side that it faces most.
        static Surface Projected(Surface surface)
        {
            var corners = surface.Triangles;
            var positions = corners.Select(i => surface.Positions[i]).ToArray();
            var uvs = new Vector2[corners.Length];
            for (int i = 0; i < corners.Length; i++)
            {
                int first = i - i % 3;
                var facing = Vector3.Cross(positions[first + 1] - positions[first],
                                           positions[first + 2] - positions[first]);
                float x = Mathf.Abs(facing.x), y = Mathf.Abs(facing.y), z = Mathf.Abs(facing.z);
                var at = positions[i] / GrainSize;
                uvs[i] = y > Mathf.Max(x, z) ? new Vector2(at.x, at.z)
                    : new Vector2(x > z ? at.z : at.x, at.y);
            }
            return new Surface
            {
                Finish = surface.Finish,
                Positions = positions,
                Normals = corners.Select(i => surface.Normals[i]).ToArray(),
                Colours = corners.Select(i => surface.Colours[i]).ToArray(),
                Uvs = uvs,
                Triangles = Enumerable.Range(0, corners.Length).ToArray(),
            };
        }
    }
}
