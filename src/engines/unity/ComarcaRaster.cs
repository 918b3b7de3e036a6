// A PNG as data. It reads the file itself, so that no import setting can resize or compress it.
using System.IO;
using UnityEngine;

namespace ComarcaImport
{
    class Raster
    {
        public readonly int Width, Height;
        /// The south row comes first.
        public readonly Color32[] Pixels;

        public Raster(string file)
        {
            var bytes = File.ReadAllBytes(file);
            var texture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
            try
            {
                if (!texture.LoadImage(bytes)) throw Export.Damaged(file);
                Width = texture.width;
                Height = texture.height;
                Pixels = texture.GetPixels32();
            }
            finally
            {
                Object.DestroyImmediate(texture);
            }
        }

        public Color At(int column, int row) => Pixels[row * Width + column];

        /// Interpolates at a place, given the `area` on whose edges the outer pixels lie.
        public Color Sample(Rect area, Vector2 place)
        {
            float x = Mathf.Clamp01((place.x - area.x) / area.width) * (Width - 1);
            float y = Mathf.Clamp01((place.y - area.y) / area.height) * (Height - 1);
            int column = Mathf.Min((int)x, Width - 2), row = Mathf.Min((int)y, Height - 2);
            var south = Color.Lerp(At(column, row), At(column + 1, row), x - column);
            var north = Color.Lerp(At(column, row + 1), At(column + 1, row + 1), x - column);
            return Color.Lerp(south, north, y - row);
        }
    }
}
