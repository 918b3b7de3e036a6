// Moves the ribbons of roads from the kit's ground onto the Terrain. The two split their cells in
// their own ways, so between samples they can be a metre apart.
using System;
using System.IO;
using UnityEngine;

namespace ComarcaImport
{
    class Drape
    {
        /// Ribbons keep their own heights above the ground, up to this, so that crossing ones do
        /// not flicker.
        const float MostClearanceMetres = 0.15f;
        /// A ribbon is straight between its vertices, where the Terrain may bulge.
        const float MarginMetres = 0.05f;

        readonly Export export;
        readonly TerrainData data;
        /// The north row comes first.
        readonly float[,] altitudes;

        public Drape(Export export, TerrainData data)
        {
            this.export = export;
            this.data = data;
            var file = export.KitFolder + "heights.bin";
            var bytes = File.ReadAllBytes(file);
            altitudes = new float[export.Kit.rows, export.Kit.columns];
            if (bytes.Length != Buffer.ByteLength(altitudes)) throw Export.Damaged(file);
            Buffer.BlockCopy(bytes, 0, altitudes, 0, bytes.Length);
        }

        public void Apply(Shape shape)
        {
            foreach (var surface in shape.Surfaces)
            {
                for (int i = 0; i < surface.Positions.Length; i++)
                {
                    var point = shape.Position + surface.Positions[i];
                    float clearance = Mathf.Min(point.y - OnKit(point), MostClearanceMetres);
                    surface.Positions[i].y = OnTerrain(point) + Mathf.Max(clearance, 0) +
                                             MarginMetres - shape.Position.y;
                }
            }
        }

        float OnTerrain(Vector3 point)
        {
            Vector3 corner = export.Manifest.position, size = export.Manifest.size;
            return corner.y + data.GetInterpolatedHeight((point.x - corner.x) / size.x,
                                                         (point.z - corner.z) / size.z);
        }

        // The kit's cells are split from north-west to south-east.
        float OnKit(Vector3 point)
        {
            var kit = export.Kit;
            float x = (point.x - kit.Corner.x) / kit.spacing;
            float z = (kit.Corner.z - point.z) / kit.spacing;
            int column = Mathf.Clamp((int)x, 0, kit.columns - 2);
            int row = Mathf.Clamp((int)z, 0, kit.rows - 2);
            float east = Mathf.Clamp01(x - column), south = Mathf.Clamp01(z - row);
            float first = altitudes[row, column], last = altitudes[row + 1, column + 1];
            float between = east > south ? altitudes[row, column + 1] : altitudes[row + 1, column];
            return first + (between - first) * Mathf.Max(east, south) +
                   (last - between) * Mathf.Min(east, south);
        }
    }
}
