// The Terrain's layers and their weights, with the kit's paint as one more layer.
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace ComarcaImport
{
    class Layers
    {
        const int MostHdrpLayers = 8, LayersPerSplat = 4;
        const int LargestTexture = 8192, LargestBaseMap = 2048;  // pixels along a side
        /// The weights of the largest Terrain would take 600 MB if they were set at once.
        const int RowsPerBand = 128;

        readonly Export export;
        readonly int side;
        readonly Raster[] splats;
        /// Null where there is no paint.
        readonly Raster paint;
        /// Indices into the manifest's layers.
        readonly int[] kept;

        public static void Apply(Export export, TerrainData data)
        {
            if (export.Manifest.layers.Length > 0) new Layers(export).WriteTo(data);
        }

        Layers(Export export)
        {
            this.export = export;
            side = export.Manifest.resolution - 1;
            int count = export.Manifest.layers.Length;
            splats = Enumerable.Range(0, (count + LayersPerSplat - 1) / LayersPerSplat)
                .Select(ReadSplat).ToArray();
            if (export.Kit != null && File.Exists(PaintFile)) paint = new Raster(PaintFile);
            if (paint != null && paint.Pixels.All(pixel => pixel.a == 0)) paint = null;
            kept = Enumerable.Range(0, count).ToArray();
            if (paint != null && count >= MostHdrpLayers && Pipeline.IsHdrp) kept = WithoutRarest();
        }

        string PaintFile => export.KitFolder + "paint.png";

        Raster ReadSplat(int index)
        {
            var file = export.Folder + "splat_" + index + ".png";
            var splat = new Raster(file);
            if (splat.Width != side || splat.Height != side) throw Export.Damaged(file);
            return splat;
        }

        float Weight(int layer, int column, int row) =>
            splats[layer / LayersPerSplat].At(column, row)[layer % LayersPerSplat];

        double Share(int layer) =>
            Enumerable.Range(0, side * side).Average(i => Weight(layer, i % side, i / side));

        int[] WithoutRarest()
        {
            int rarest = kept.OrderBy(Share).First();
            // The layer goes by its number, because the Console reads tags in text.
            Debug.LogWarning($"Comarca: HDRP draws {MostHdrpLayers} terrain layers, so the paint " +
                $"of fields and roads takes the place of layer {rarest + 1}, which covers " +
                $"{Share(rarest):P1} of {export.Folder}");
            return kept.Where(layer => layer != rarest).ToArray();
        }

        void WriteTo(TerrainData data)
        {
            var layers = kept.Select(index => GroundLayer(export.Manifest.layers[index])).ToList();
            if (paint != null)
            {
                layers.Add(PaintLayer());
                data.baseMapResolution = Mathf.Min(2 * side, LargestBaseMap);
            }
            data.terrainLayers = layers.ToArray();
            data.alphamapResolution = side;
            for (int south = 0; south < side; south += RowsPerBand)
            {
                var band = new float[Mathf.Min(RowsPerBand, side - south), side, layers.Count];
                for (int row = 0; row < band.GetLength(0); row++)
                    for (int column = 0; column < side; column++) Blend(band, south, row, column);
                data.SetAlphamaps(0, south, band);
            }
            data.SetBaseMapDirty();
        }

        // The paint takes its alpha, and the ground layers share the rest.
        void Blend(float[,,] band, int south, int row, int column)
        {
            float painted = 0, total = 0;
            if (paint != null)
            {
                var place = export.Place(column / (side - 1f), (south + row) / (side - 1f));
                painted = band[row, column, kept.Length] = paint.Sample(export.Kit.Area(), place).a;
            }
            for (int i = 0; i < kept.Length; i++)
                total += band[row, column, i] = Weight(kept[i], column, south + row);
            // Where only the layer that was left out lay, the first one stands in.
            if (total == 0) total = band[row, column, 0] = 1;
            for (int i = 0; i < kept.Length; i++) band[row, column, i] *= (1 - painted) / total;
        }

        TerrainLayer GroundLayer(Manifest.Item item)
        {
            var stem = export.TopFolder + "textures/" + item.name;
            var colour = Assets.Picture(stem + "_colour.png",
                importer => importer.maxTextureSize = LargestTexture);
            var normal = Assets.Picture(stem + "_normal.png", importer =>
            {
                importer.textureType = TextureImporterType.NormalMap;
                importer.maxTextureSize = LargestTexture;
            });
            return Assets.Write(stem + ".terrainlayer", () => new TerrainLayer(), layer =>
            {
                layer.diffuseTexture = colour;
                layer.normalMapTexture = normal;
                layer.tileSize = new Vector2(item.size, item.depth);
            });
        }

        // The layer reaches half a pixel past each edge, which puts the outer pixels on the edges.
        // Clamping could not do that, because all layers share the first one's sampler.
        TerrainLayer PaintLayer()
        {
            var picture = Assets.Picture(PaintFile, importer =>
            {
                importer.alphaSource = TextureImporterAlphaSource.None;  // it would be smoothness
                importer.maxTextureSize = LargestTexture;
            });
            var area = export.Kit.Area();
            var corner = export.Place(0, 0);
            var pixel = area.size / new Vector2(paint.Width - 1, paint.Height - 1);
            var path = export.BuiltFolder + "Paint.terrainlayer";
            return Assets.Write(path, () => new TerrainLayer(), layer =>
            {
                layer.diffuseTexture = picture;
                layer.smoothness = 0;
                layer.tileSize = area.size + pixel;
                layer.tileOffset = corner - area.position + pixel / 2;
            });
        }
    }
}
