// The Terrain's data, with its size and heights.
using System;
using System.IO;
using UnityEngine;

namespace ComarcaImport
{
    static class Ground
    {
        public static TerrainData Shape(Export export)
        {
            var manifest = export.Manifest;
            var file = export.Folder + "height.raw";
            var heights = File.Exists(file) ? ReadHeights(file, manifest.resolution) : null;
            return Assets.Write(export.Folder + "Terrain.asset", () => new TerrainData(), data =>
            {
                // Setting the resolution flattens the land and rescales the size.
                if (data.heightmapResolution != manifest.resolution)
                    data.heightmapResolution = manifest.resolution;
                data.size = manifest.size;
                if (heights != null) data.SetHeights(0, 0, heights);
            });
        }

        static float[,] ReadHeights(string file, int side)
        {
            var bytes = File.ReadAllBytes(file);
            if (bytes.Length != side * side * sizeof(ushort)) throw Export.Damaged(file);
            var heights = new float[side, side];
            for (int i = 0; i < side * side; i++)
            {
                float value = BitConverter.ToUInt16(bytes, i * sizeof(ushort));
                heights[i / side, i % side] = value / ushort.MaxValue;
            }
            return heights;
        }
    }
}
