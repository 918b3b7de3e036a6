// Grass, flowers and rocks as the Terrain's details. The kit's are instanced meshes, the only kind
// that every pipeline draws. Without a kit they are billboards.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace ComarcaImport
{
    static class Cover
    {
        const int MostCells = 2048, CellsPerPatch = 32;  // along a side
        const int MostPerCell = 16;
        /// The kinds in the order of the channels of cover.png, and their greatest densities.
        static readonly string[] Kinds = { "grass", "flowers", "rocks" };
        static readonly float[] PerSquareMetre = { 3, 0.5f, 0.1f };
        const float LeastScale = 0.7f, MostScale = 1.3f;
        /// The density, out of 255, that one billboard stands for.
        const int GrassPerBillboard = 16, OthersPerBillboard = 48;

        public static void Sow(Export export, Materials materials, TerrainData data)
        {
            data.detailPrototypes = new DetailPrototype[0];
            if (export.Kit?.cover.Length > 0) SowMeshes(export, materials, data);
            else if (export.Manifest.details.Length > 0) SowBillboards(export, data);
        }

        static void Prepare(TerrainData data, int side, IEnumerable<DetailPrototype> prototypes)
        {
            data.SetDetailResolution(side, CellsPerPatch);
#if UNITY_2022_2_OR_NEWER
            data.SetDetailScatterMode(DetailScatterMode.InstanceCountMode);
#endif
            data.detailPrototypes = prototypes.ToArray();
            data.RefreshPrototypes();
        }

        static void SowMeshes(Export export, Materials materials, TerrainData data)
        {
            var details = export.Kit.cover.Where(item => Kinds.Contains(item.name)).ToArray();
            var densities = new Raster(export.KitFolder + "cover.png");
            // Cells of about a metre follow the edge of a road.
            float metres = Mathf.Max(export.Manifest.size.x, export.Manifest.size.z);
            int side = Mathf.Clamp(Mathf.NextPowerOfTwo((int)metres), CellsPerPatch, MostCells);
            Prepare(data, side, details.Select(item => MeshDetail(export, materials, item)));
            for (int i = 0; i < details.Length; i++)
            {
                int kind = Array.IndexOf(Kinds, details[i].name);
                data.SetDetailLayer(0, 0, i, Counts(export, densities, kind, side));
            }
        }

        // Rounding at random keeps a sparse kind, which would otherwise be 0 in every cell.
        static int[,] Counts(Export export, Raster densities, int kind, int side)
        {
            var area = export.Kit.Area();
            float cellArea = export.Manifest.size.x / side * export.Manifest.size.z / side;
            float most = Mathf.Min(PerSquareMetre[kind] * cellArea, MostPerCell);
            var random = new System.Random(kind);
            var counts = new int[side, side];
            for (int row = 0; row < side; row++)
            {
                for (int column = 0; column < side; column++)
                {
                    var place = export.Place((column + 0.5f) / side, (row + 0.5f) / side);
                    float density = densities.Sample(area, place)[kind];
                    counts[row, column] = (int)(density * most + random.NextDouble());
                }
            }
            return counts;
        }

        // A detail is drawn with one material, so it takes the mean of its colours.
        static DetailPrototype MeshDetail(Export export, Materials materials, Kit.Detail detail)
        {
            var stem = export.BuiltArtFolder + "Cover/" + detail.name;
            var shape = export.PlantMeshes.Read(detail.node);
            var model = new Model(stem + ".asset", shape, new Dressing
            {
                MaterialOf = (finish, colour) => materials.Plant(detail.texture, colour),
                IsTwoSided = true,
            });
            return new DetailPrototype
            {
                prototype = Assets.WritePrefab(stem + ".prefab", root => model.ShowOn(root)),
                usePrototypeMesh = true,
                useInstancing = true,
                renderMode = DetailRenderMode.VertexLit,
                noiseSeed = 1 + Array.IndexOf(Kinds, detail.name),
                minWidth = LeastScale, maxWidth = MostScale,
                minHeight = LeastScale, maxHeight = MostScale,
                healthyColor = Color.white, dryColor = Color.white,
            };
        }

        static void SowBillboards(Export export, TerrainData data)
        {
            var details = export.Manifest.details;
            int side = Mathf.Min(export.Manifest.resolution - 1, MostCells);
            Prepare(data, side, details.Select(item => Billboard(export, item)));
            for (int kind = 0; kind < details.Length; kind++)
            {
                var densities = new Raster(export.Folder + "cover_" + details[kind].name + ".png");
                int step = densities.Width / side;
                int each = kind == 0 ? GrassPerBillboard : OthersPerBillboard;
                var counts = new int[side, side];
                for (int row = 0; row < side; row++)
                    for (int column = 0; column < side; column++)
                        counts[row, column] =
                            densities.Pixels[(row * densities.Width + column) * step].r / each;
                data.SetDetailLayer(0, 0, kind, counts);
            }
        }

        static DetailPrototype Billboard(Export export, Manifest.Item item) => new DetailPrototype
        {
            // Unity copies the pictures of billboards into an atlas, so it must read them.
            prototypeTexture = Assets.Picture($"{export.TopFolder}textures/detail_{item.name}.png",
                                              importer => importer.isReadable = true),
            renderMode = DetailRenderMode.GrassBillboard,
            minWidth = item.size, maxWidth = 2 * item.size,
            minHeight = item.size, maxHeight = 1.5f * item.size,
            healthyColor = Color.white, dryColor = Color.white,
        };
    }
}
