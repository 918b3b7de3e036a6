// Writes assets so that a later build changes them in place, which keeps their GUIDs and with
// them every reference that the user has made.
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace ComarcaImport
{
    static class Assets
    {
        /// The alpha below which a plant's picture is cut away.
        public const float Cutoff = 0.5f;
        const int LongestStem = 32;  // letters

        /// Fills the asset at `path`, after making it if there is none.
        public static T Write<T>(string path, Func<T> make, Action<T> fill) where T : Object
        {
            var asset = AssetDatabase.LoadAssetAtPath<T>(path);
            if (asset != null)
            {
                fill(asset);
                EditorUtility.SetDirty(asset);
                return asset;
            }
            if (File.Exists(path)) throw new IOException(path + " is in the way. Move it first.");
            asset = make();
            fill(asset);
            MakeFolderFor(path);
            AssetDatabase.CreateAsset(asset, path);
            return asset;
        }

        /// Unity keeps the GUID of a prefab that is saved over, and matches its objects by name.
        public static GameObject WritePrefab(string path, Action<GameObject> fill)
        {
            MakeFolderFor(path);
            var root = new GameObject(Path.GetFileNameWithoutExtension(path));
            try
            {
                fill(root);
                return PrefabUtility.SaveAsPrefabAsset(root, path);
            }
            finally
            {
                Object.DestroyImmediate(root);
            }
        }

        public static Texture2D Picture(string file, Action<TextureImporter> adjust = null)
        {
            var importer = AssetImporter.GetAtPath(file) as TextureImporter;
            if (importer == null) throw new IOException(file + " is missing. Export again.");
            if (adjust != null)
            {
                adjust(importer);
                importer.SaveAndReimport();
            }
            return AssetDatabase.LoadAssetAtPath<Texture2D>(file);
        }

        /// A plant's picture. Without kept coverage, distant leaves thin away in the mipmaps.
        public static Texture2D CutOutPicture(string file) => Picture(file, importer =>
        {
            importer.alphaIsTransparency = true;
            importer.mipMapsPreserveCoverage = true;
            importer.alphaTestReferenceValue = Cutoff;
        });

        /// A safe file name for any text. The hash tells apart names with the same plain letters.
        public static string Stem(string name)
        {
            var letters = name.Take(LongestStem)
                .Select(letter => letter < 128 && char.IsLetterOrDigit(letter) ? letter : '_');
            return new string(letters.ToArray()) + "_" + Hash(name).ToString("x8");
        }

        /// FNV-1a. A string's own hash code may differ from one run to the next.
        public static int Hash(string text) => unchecked(
            (int)text.Aggregate(2166136261u, (hash, letter) => (hash ^ letter) * 16777619u));

        static void MakeFolderFor(string path)
        {
            var folder = path.Substring(0, path.LastIndexOf('/'));
            if (AssetDatabase.IsValidFolder(folder)) return;
            MakeFolderFor(folder);
            int slash = folder.LastIndexOf('/');
            AssetDatabase.CreateFolder(folder.Substring(0, slash), folder.Substring(slash + 1));
        }
    }
}
