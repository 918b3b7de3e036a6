// The Terrain's data, with its size, heights and holes.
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
            var holes = export.Folder + "holes.png";
            var cells = File.Exists(holes) ? ReadSolidCells(holes, manifest.resolution) : null;
            return Assets.Write(export.Folder + "Terrain.asset", () => new TerrainData(), data =>
            {
                // Setting the resolution flattens the land and rescales the size.
                if (data.heightmapResolution != manifest.resolution)
                    data.heightmapResolution = manifest.resolution;
                data.size = manifest.size;
                if (heights != null) data.SetHeights(0, 0, heights);
                if (cells != null) data.SetHoles(0, 0, cells);
            });
        }

        /// False for each cell that touches a hole.
        static bool[,] ReadSolidCells(string file, int side)
        {
            var holes = new Raster(file);
            if (holes.Width != side || holes.Height != side) throw Export.Damaged(file);
            var cells = new bool[side - 1, side - 1];
            for (int row = 0; row + 1 < side; row++)
            {
                for (int column = 0; column + 1 < side; column++)
                    cells[row, column] = (holes.At(column, row) + holes.At(column + 1, row) +
                        holes.At(column, row + 1) + holes.At(column + 1, row + 1)).r == 0;
            }
            return cells;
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
